"""The `want` comments of an annotated program, and how a report differs from them.

testsuite/programs/README.md gives their syntax.
"""

import re
import shlex
from collections import defaultdict
from dataclasses import dataclass, field

from harness.project import Json, vectors_of

ANY_TEXT = "*"


@dataclass
class WantedDecision:
    conditions: list[str]
    vectors: set[str]
    or_unmeasured: bool

    def accepts(self, decision: Json) -> bool:
        shown = decision["conditions"]
        return (
            vectors_of(decision) == self.vectors
            and len(shown) == len(self.conditions)
            and all(
                text == ANY_TEXT or (condition["text"] == text and condition["from_source"])
                for text, condition in zip(self.conditions, shown, strict=True)
            )
        )


@dataclass
class Want:
    comment: str = "none"
    decisions: list[WantedDecision] = field(default_factory=list)
    needs_unmeasured: bool = False

    def accepts(self, decisions: list[Json], unmeasured: list[Json]) -> bool:
        if not all(entry["reason"] for entry in unmeasured):
            return False
        required = [wanted for wanted in self.decisions if not wanted.or_unmeasured]
        if unmeasured and required != self.decisions and _all_accept(required, decisions):
            return True
        return bool(unmeasured) == self.needs_unmeasured and _all_accept(self.decisions, decisions)


def _all_accept(wanted: list[WantedDecision], decisions: list[Json]) -> bool:
    return len(wanted) == len(decisions) and all(map(WantedDecision.accepts, wanted, decisions))


def _split_bracketed(text: str) -> tuple[str, str]:
    """'[a[i]] rest' gives 'a[i]' and 'rest'."""
    depth = 0
    for index, character in enumerate(text):
        depth += {"[": 1, "]": -1}.get(character, 0)
        if depth == 0:
            return text[1:index], text[index + 1 :].lstrip()
    raise ValueError(f"no closing bracket in: {text}")


def parse_want(comment: str) -> Want:
    if comment in ("none", "unmeasured"):
        return Want(comment, needs_unmeasured=comment == "unmeasured")
    rest = comment.removesuffix(" and unmeasured")
    want = Want(comment, needs_unmeasured=rest != comment)
    while rest:
        conditions = []
        while rest.startswith("["):
            text, rest = _split_bracketed(rest)
            conditions.append(text)
        vectors = re.match(r":([-TF ]*)(or unmeasured *)?(?:; *|$)", rest)
        if not conditions or not vectors:
            raise ValueError(f"cannot read: want {comment}")
        want.decisions.append(WantedDecision(conditions, set(vectors[1].split()), bool(vectors[2])))
        rest = rest[vectors.end() :]
    return want


def flags_of(source: str) -> list[str]:
    return shlex.split(" ".join(re.findall(r"^// flags (.*)", source, re.MULTILINE)))


def _as_comment(decisions: list[Json], unmeasured: list[Json]) -> str:
    parts = [
        " ".join(
            f"[{condition['text']}]{'' if condition['from_source'] else '(not from source)'}"
            for condition in decision["conditions"]
        )
        + ":"
        + "".join(f" {vector['values']}" for vector in decision["vectors"])
        for decision in decisions
    ]
    parts += [f"unmeasured `{entry['text']}` ({entry['reason']})" for entry in unmeasured]
    return " ; ".join(parts) or "none"


def differences(sources: dict[str, str], report: Json) -> list[str]:
    """One message for each line where the report is not what `sources` want, by file name."""
    code: dict[tuple[str, int], str] = defaultdict(str)
    wants: dict[tuple[str, int], Want] = defaultdict(Want)
    for name, source in sources.items():
        for number, line in enumerate(source.split("\n"), start=1):
            code[name, number], _, comment = line.partition("// want ")
            if comment:
                wants[name, number] = parse_want(comment.strip())

    def entries(kind: str, place: tuple[str, int]) -> list[Json]:
        return [entry for entry in report[kind] if (entry["file"], entry["line"]) == place]

    reported = {(e["file"], e["line"]) for e in report["decisions"] + report["unmeasured"]}
    messages = []
    for place in sorted(reported | set(wants)):
        got = entries("decisions", place), entries("unmeasured", place)
        if not wants[place].accepts(*got):
            messages.append(
                f"{place[0]}:{place[1]}: {code[place].strip()}\n"
                f"    want {wants[place].comment}\n"
                f"    got  {_as_comment(*got)}"
            )
    return messages
