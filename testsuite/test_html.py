"""The HTML report, opened from the disk in headless Chromium."""

import base64

import pytest
from selenium.webdriver import ActionChains, Keys

from devtools.browser import chromium
from harness.door import DOOR, MARKUP, measure_door, toml_entry

CSS = "css selector"


class Page:
    def __init__(self, driver):
        self.driver = driver

    def open(self, project, address="", *arguments):
        project.mcdc("report", "--html", "html", *arguments)
        self.driver.get("about:blank")
        self.driver.get((project / "html/index.html").as_uri() + address)

    def find(self, selector):
        return self.driver.find_element(CSS, selector)

    def texts(self, selector):
        return [one.get_property("textContent") for one in self.driver.find_elements(CSS, selector)]

    def badges(self, within):
        found = self.driver.find_elements(CSS, f"{within} .badge")
        return [badge.get_attribute("data-text") for badge in found]

    def count(self, selector):
        """Does not wait for one to appear."""
        return self.driver.execute_script(
            "return document.querySelectorAll(arguments[0]).length", selector
        )

    def press(self, *keys):
        ActionChains(self.driver).send_keys(*keys).perform()

    def tab_to(self, selector):
        self.find(selector)
        for _ in range(30):
            if self.count(f"{selector}:focus"):
                return
            self.press(Keys.TAB)
        raise AssertionError(f"Tab does not reach {selector}")

    def show(self, tab):
        self.find(f"nav a[href='#{tab}']").click()
        self.find(f"nav a[href='#{tab}'][aria-current]")
        return self.find("main").text


@pytest.fixture(scope="module")
def driver():
    with chromium() as started:
        yield started


@pytest.fixture
def page(driver):
    yield Page(driver)
    assert driver.get_log("browser") == []


@pytest.fixture(scope="module")
def door(module_project):
    project = module_project
    extra = "int skipped(int q) { return !q; }  // LCOV_EXCL_LINE\n"
    extra += "int joined(int a, int b) { return (a > 0) & (b > 0); }\n"
    measure_door(project, DOOR + extra)
    project.mcdc("run", "opens", "--", "./program")
    project.write("mcdc-justifications.toml", toml_entry(project, "unused", 10))
    return project


def test_it_opens_on_ranked_gaps_that_the_keyboard_expands(page, door):
    page.open(door, "", "src/door.c:2", "src/door.c:7", "src/door.c:10")
    assert "7 covered" in page.find("header").text and "2 justified" in page.find("header").text
    assert sorted(page.texts(".ranked summary a")) == ["src/door.c:2", "src/door.c:7"]

    page.tab_to("input[type=search]")
    page.press("may_open")
    page.tab_to("summary")
    page.press(Keys.ENTER)
    rows = [row.text for row in page.driver.find_elements(CSS, ".vectors tbody tr")]
    assert [row.split()[:6] for row in rows[:3]] == [
        ["ran", "#1", "F", "F", "-", "false"],
        ["ran", "#2", "F", "T", "T", "true"],
        ["ran", "#3", "T", "-", "F", "false"],
    ]
    assert rows[3].startswith("add T - T true")
    assert "#1 (opens) and #2 (opens)" in page.find(".card").text

    # The three vectors take all six edges. The suggested one takes two of them.
    assert (page.count(".diagram .edge"), page.count(".diagram .untaken")) == (6, 0)
    page.tab_to("tr.add")
    assert page.count(".diagram .traced") == 2


def test_conditions_are_marked_in_place_by_more_than_colour(page, door):
    page.open(door, "#source?path=src/door.c")
    assert page.texts("#line-2 .mark") == ["a", "b", "c"]
    assert page.badges("#line-2") == ["A✗T", "B✓", "C✓"]
    assert page.badges("#line-10") == ["A§TF"]
    marks = [page.find(f".split .mark.{state}") for state in ("covered", "justified", "open")]
    assert len({mark.value_of_css_property("text-decoration-style") for mark in marks}) == 3
    assert page.texts(".split > .code .text")[:13] == DOOR.splitlines()

    page.press("n", "n")
    assert "in_range" in page.find("aside h3").text
    assert "coupled with B" in page.find("aside").text
    assert page.count("aside .untaken") == 2
    page.tab_to("#line-10 button")
    page.press(Keys.ENTER)
    assert f"Reviewed. {MARKUP}" in page.find("aside").text


def test_it_states_the_build_and_what_was_left_out(page, door):
    page.open(door)
    build = page.show("build")
    md5 = door.command("md5sum", "src/door.c").stdout.split()[0]
    assert all(text in build for text in ("masking MC/DC", "GCC 14", "-ftest-coverage", md5))
    left_out = page.show("left-out")
    assert all(text in left_out for text in ("(a > 0) & (b > 0)", "!q", "LCOV_EXCL_LINE"))
    assert MARKUP in page.show("justifications")
    assert "unique-cause" in page.show("files")


def test_it_is_light_or_dark_and_prints_each_decision(page, door):
    def background():
        return page.find("body").value_of_css_property("background-color")

    page.open(door, "#source?path=src/door.c")
    light = background()
    features = [{"name": "prefers-color-scheme", "value": "dark"}]
    page.driver.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": features})
    page.find(":root.dark")
    assert background() != light
    page.find("#theme").click()
    assert background() == light
    page.driver.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": []})

    assert base64.b64decode(page.driver.print_page()).startswith(b"%PDF")
    assert page.count(".for-print .card") == 5  # the three of DOOR, and the two in `joined`


def test_text_stays_text_and_columns_count_characters(page, project):
    name = "<img src=x> #é&.c"
    condition = f'__builtin_strcmp(v[0], "😀{MARKUP}")'
    line = f"int main(int n, char **v) {{\t/* 😀 */ return n > 1 && {condition}; }}"
    project.measure(name, b"\xef\xbb\xbf/* caf\xe9 */\r\n" + line.encode() + b"\r\n")
    page.open(project)
    page.find(".ranked a").click()
    page.find("aside .card h3")
    assert page.texts(".split > .code .text") == ["/* café */", line]
    assert page.texts("#line-2 .mark") == ["n > 1", condition]
    assert page.find("aside h3 a").text == f"{name}:2"
    assert page.count("img") == 0


def test_an_edited_source_is_flagged_and_not_marked(page, project):
    measure_door(project)
    project.write("src/door.c", "// new\n" + DOOR)
    page.open(project, "#source?path=src/door.c")
    assert "edited since the build" in page.find("main .notice").text
    assert page.texts(".split > .code .mark") == ["a", "b", "c", "x >= 2", "x < 4", "p"]
    assert "// new" not in page.find("main").text


def test_a_long_file_is_drawn_only_where_it_is_in_view(page, project):
    measure_door(project, "// filler\n" * 50_000 + DOOR)
    page.open(project, "#source?path=src/door.c&line=50007")
    assert page.texts("#line-50007 .mark") == ["x >= 2", "x < 4"]
    assert page.count(".row") < 1000
    top = page.driver.execute_script(
        "return document.querySelector('#line-50007').getBoundingClientRect().top / innerHeight"
    )
    assert 0 < top < 1
    page.find("input[type=search]").send_keys("25000", Keys.ENTER)
    assert page.find("#line-25000.current .text").text == "// filler"


def test_many_vectors_to_add_are_shown_on_request(page, project):
    chain = " || ".join(f"x == {value}" for value in range(100))
    project.measure("a.c", f"int f(int x) {{ return {chain}; }}\nint main(void) {{}}\n")
    page.open(project, "#source?path=a.c&line=1")
    button = page.find("aside .wide button")
    assert (button.text, page.count("tr.add")) == ("Show all 101 to add", 64)
    button.click()
    assert page.count("tr.add") == 101


def test_a_new_report_leaves_nothing_of_the_old_and_keeps_other_files(door):
    door.write("again/notes.txt", "mine")
    door.mcdc("report", "--html", "again")
    door.mcdc("report", "--html", "again", "-f", "src/")
    names = {path.name for path in (door / "again").rglob("*") if path.is_file()}
    assert names == {"index.html", "0.js", "notes.txt"}
