import json

import pytest
from support.library import THINGS, rule
from support.pages import SHOWN, comparison_page, markup_pages, run_page

from pytest_spancheck.reports.html.shelf import BLOCK_SIZE


def listed(page):
    return page.locator("#rows > .case").evaluate_all("rows => rows.map(row => row.dataset.case)")


def opened(row):
    row.locator("> summary").click()
    row.locator(".view .facts").wait_for()
    return row


def brightness(page, colour):
    value = page.evaluate("name => getComputedStyle(document.body)[name]", colour)
    return sum(map(int, value[4:-1].split(","))) / 3


def test_a_regression_opens_from_the_top_of_the_page(library, visit):
    library.run(update=True)
    page = visit(run_page(library, "refuses", 2))
    assert page.inner_text("h1") == "2 of 12 cases regressed"
    case = opened(page.locator("#red .case").first)
    assert "regression, was pass" in case.locator(".checks").inner_text()


def test_a_split_anchor_shows_where_the_chunk_stops(library, visit):
    case = opened(visit(run_page(library, "split")).locator("#rows > .case").first)
    anchor, chunk = (case.locator(f".box.{name}").bounding_box() for name in ("own", "over"))
    assert chunk["x"] == pytest.approx(anchor["x"], abs=1)
    assert chunk["width"] / anchor["width"] == pytest.approx(25 / len(rule("atlas")), abs=0.02)
    assert case.locator("mark.lacking").text_content() == rule("atlas")[25:]


def test_an_altered_quote_is_diffed_and_a_true_one_highlighted(library, visit):
    rows = visit(run_page(library, "altered", 1)).locator("#rows > .case")
    altered, true = opened(rows.nth(0)), opened(rows.nth(1))
    assert altered.locator(".text del, .text ins").all_inner_texts() == ["borrowed", "reserved"]
    assert true.locator(".citation mark").inner_text() == rule("globe")
    assert true.locator(".claims .badge").all_inner_texts() == ["pass"]


def test_filters_and_search_combine_and_survive_a_reload(library, visit):
    page = visit(run_page(library, "split", 6))
    page.select_option("[name=miss]", "split")
    page.select_option("[name=archetype]", "outdoors")
    assert listed(page) == ["tent", "kayak"]
    page.fill("[name=q]", "KÄYAK keep")
    assert (listed(page), page.inner_text("#count")) == (["kayak"], "1 of 12 cases")
    page.reload()
    assert listed(page) == ["kayak"]
    page.click("#clear")
    assert listed(page) == THINGS


def test_links_lead_to_a_diagnosiss_cases_and_to_one_case(library, visit):
    path = run_page(library, "low", 4)
    page = visit(path)
    page.click("text=Show the 4 cases")
    page.wait_for_selector("#count:has-text('4 of 12')")
    assert listed(page) == THINGS[:4]
    assert "spans all of it, below k" in visit(path, "#case=globe").locator("#rows .lanes").inner_text()


def test_a_long_list_is_drawn_a_page_at_a_time_and_any_case_opens(library, visit):
    count = BLOCK_SIZE + 10
    cases = [library.cases[0] | {"id": f"c{n}", "question": f"An atlas, no{n}x?"} for n in range(count)]
    library.write("cases/loans.yaml", json.dumps(cases))
    page = visit(run_page(library))
    assert len(listed(page)) == 50
    page.click("#more")
    assert len(listed(page)) == 100
    page.fill("[name=q]", f"no{count - 1}x")
    assert "hit at rank 1" in opened(page.locator("#rows > .case")).inner_text()


def test_a_comparison_lists_the_flips_and_shows_each_variant(library, visit):
    page = visit(comparison_page(library, "--grid", "upto=0,7", "--grid", "fault=split"))
    assert page.inner_text("h1") == "B is worse than A"
    page.select_option("[name=flip]", "lost in B")
    assert listed(page) == THINGS[:7]
    case = opened(page.locator("#rows > .case").first)
    assert case.locator(".anchor .badge").inner_text() == "split"
    case.locator(".tabs button").first.click()
    case.locator(".anchor .badge.is-pass").wait_for()


def test_markup_and_escapes_stay_text(library, visit):
    for path in markup_pages(library):
        # Without the page's own policy, so that it is the escaping that is tested.
        page = visit(path, bypass_csp=True)
        for row in page.locator(".case").all():
            opened(row)
        text = page.text_content("main")
        for lead in ("Question", "Answer", "Chunk", "Document", "Gold"):
            assert f"{lead} {SHOWN}" in text
        assert page.locator("img, [onload], [onerror], main script").count() == 0
        assert page.evaluate("window.ran") is None


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_theme_follows_the_system_until_it_is_switched(library, visit, scheme):
    page = visit(run_page(library), color_scheme=scheme)
    for is_dark in (scheme == "dark", scheme != "dark"):
        contrast = brightness(page, "color") - brightness(page, "backgroundColor")
        assert contrast > 150 if is_dark else contrast < -150
        page.click("#theme")


def test_nothing_overflows_a_phone(library, visit):
    library.run(update=True)
    for path in (run_page(library, "low", 6), comparison_page(library, "--grid", "fault=split")):
        page = visit(path, viewport={"width": 360, "height": 700})
        opened(page.locator("#rows > .case").first)
        assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_without_scripts_the_verdict_and_charts_remain(library, visit):
    page = visit(run_page(library, "split", 3), java_script_enabled=False)
    assert page.inner_text("h1") == "3 of 12 cases failed"
    assert page.locator("#over-k svg").is_visible()
