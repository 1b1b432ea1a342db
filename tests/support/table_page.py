"""Finding things on the browser's table."""

import time
from itertools import pairwise

from playwright.sync_api import expect


def sit(stage, *args, **options):
    """`stage.open`, once the table is drawn: what happens from then on is news to it."""
    page = stage.open(*args, **options)
    expect(page.locator(".discards")).to_be_visible()
    return page


def card(page, text):
    return page.locator(f'.held [data-card="{text}"]').first


def control(page, key):
    return page.locator(f'uno-table [data-key="{key}"]')


def seat(page, number):
    return page.locator(f'.place[data-seat="{number}"]')


def expect_hand(page, cards):
    """The hand holds exactly these cards, in this order."""
    page.wait_for_function(
        """cards => cards === [...document.querySelectorAll(".held button")]
            .map(button => button.dataset.card).join(" ")""",
        arg=cards,
    )


def expect_top(page, name):
    expect(page.locator(".discards")).to_have_accessible_name(f"Top card: {name}")


def expect_said(page, sentence):
    """A screen reader has been told this."""
    expect(page.locator("#announcer")).to_contain_text(sentence)


def watch_for(page, selector):
    """Count what is only in the page for a moment. Returns a wait for that many of them."""
    page.evaluate(
        """selector => {
            const seen = (window.seen ??= {})[selector] = [];
            new MutationObserver(changes => {
                for (const node of changes.flatMap(change => [...change.addedNodes])) {
                    if (node.matches?.(selector)) seen.push(node.textContent);
                }
            }).observe(document.body, {childList: true, subtree: true});
        }""",
        selector,
    )

    def seen(count=1):
        page.wait_for_function("([s, n]) => window.seen[s].length >= n", arg=[selector, count])
        return page.evaluate("s => window.seen[s]", selector)

    return seen


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def swipe(page, *points, seconds=1.0, lift=True):
    """A real touch through these points. The browser is told its times, so load changes nothing."""
    path = [
        (x + (to_x - x) * step / 6, y + (to_y - y) * step / 6)
        for (x, y), (to_x, to_y) in pairwise(points)
        for step in range(1, 7)
    ]
    touches = [("touchStart", points[0]), *(("touchMove", point) for point in path)]
    tools, began = page.context.new_cdp_session(page), time.time() - seconds
    for step, (kind, point) in enumerate(touches + [("touchEnd", None)] * lift):
        fingers = [{"x": point[0], "y": point[1]}] if point else []
        at = began + seconds * step / len(touches)
        tools.send(
            "Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers, "timestamp": at}
        )


def settled(locator):
    """Once it has stopped gliding."""
    locator.tap(trial=True)
    return locator


def drag_to_pile(page, text):
    swipe(page, middle(settled(card(page, text))), middle(page.locator(".discards")))


def drag_from_pile(page):
    swipe(page, middle(settled(page.locator(".deck"))), middle(page.locator(".held")))
