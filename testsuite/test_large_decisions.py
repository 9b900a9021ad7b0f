"""Advice for one compiled decision of thousands of coupled conditions."""

import pytest

from harness import decision_at, vectors_of

pytestmark = pytest.mark.heavy

SIZE = 2000


def explained(project, operator, conditions, *arguments):
    """The decision has run once, for x = 0."""
    variables = ", ".join(f"v{index} = v[{index}]" for index in range(50))
    project.measure(
        "a.c",
        f"int v[50]; int f(int x) {{ int {variables}; return {operator.join(conditions)}; }}\n"
        "int main(void) { f(0); }\n",
    )
    return decision_at(project.explain("--no-gcov", *arguments), 1)


def impossible(decision):
    return [condition["impossible"] for condition in decision["conditions"]]


def first_true_at(index):
    return ("F" * index + "T").ljust(SIZE, "-")


def test_each_of_many_values_needs_a_vector(project):
    decision = explained(project, "||", [f"x == {value}" for value in range(SIZE)])
    assert vectors_of(decision, "suggested") == {"F" * SIZE, *map(first_true_at, range(1, SIZE))}
    assert (decision["minimal"], decision["unknown"]) == (True, False)
    assert impossible(decision) == [[]] * SIZE


def test_the_first_bound_implies_the_others(project):
    decision = explained(project, "&&", [f"x > {SIZE - index}" for index in range(SIZE)])
    assert vectors_of(decision, "suggested") == {"T" * SIZE}
    assert (decision["minimal"], decision["unknown"]) == (True, False)
    assert impossible(decision) == [[]] + [["false"]] * (SIZE - 1)


def test_a_repeated_variable_is_true_only_where_it_first_stands(project):
    decision = explained(project, "||", [f"v{index % 50}" for index in range(SIZE)])
    assert vectors_of(decision, "suggested") == set(map(first_true_at, range(50)))
    assert impossible(decision) == [[]] * 50 + [["true"]] * (SIZE - 50)


def test_what_the_budget_leaves_open_is_unknown_and_not_impossible(project):
    divisors = range(2, SIZE + 2)
    decision = explained(project, "||", [f"x % {divisor} == 0" for divisor in divisors])
    assert (decision["minimal"], decision["unknown"]) == (False, True)
    # Only a prime can be the least divisor of x, and x = 1 has none.
    for divisor, never in zip(divisors, impossible(decision), strict=True):
        composite = any(divisor % less == 0 for less in range(2, divisor))
        assert never == [] or (composite and never == ["true"]), divisor


def test_too_many_long_vectors_are_not_listed(project):
    either = [f"(v{index} || x > {index})" for index in range(4)]
    conditions = either + [f"x != {value}" for value in range(SIZE)]
    decision = explained(project, "&&", conditions, "--criterion", "mcc")
    assert (decision["suggested"], decision["minimal"]) == ([], False)
