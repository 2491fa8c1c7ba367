"""Files that together pass the limit are refused whole, by the browser or else by the server."""

import pytest
from playwright.sync_api import expect

from benchmarks.serving import serve

# As when a folder is dropped, whose size the page's own script can't see.
WITHOUT_THE_BROWSER_S_CHECK = """
const listen = window.addEventListener;
window.addEventListener = (kind, ...rest) => kind === "change" || listen(kind, ...rest);
"""


@pytest.fixture(scope="module")
def small_host():
    with serve(environment={"PUBLIUS_MAX_UPLOAD_MB": "2"}) as running:
        yield running


def essays(authors):
    content = {author: f"{author} wrote these words. ".encode() * 35_000 for author in authors}
    return [
        {"name": f"{author}_a.txt", "mimeType": "text/plain", "buffer": text}
        for author, text in content.items()
    ]


@pytest.mark.parametrize("is_sent", [False, True])
def test_too_much_is_refused_whole_and_less_then_loads(visit, small_host, is_sent):
    visitor, sent = visit(address=small_host.address), []
    if is_sent:
        visitor.page.add_init_script(WITHOUT_THE_BROWSER_S_CHECK)
    page = visitor.open("your_texts")
    page.on("request", lambda request: request.method == "PUT" and sent.append(request))

    page.locator("input[type=file]").first.set_input_files(essays(["Ann", "Bob", "Cal", "Dee"]))
    expect(page.get_by_role("alert")).to_contain_text("past the limit of 2 MB of files")
    expect(visitor.settle().get_by_test_id("stMetric")).to_have_count(0)
    assert len(sent) == (4 if is_sent else 0)

    page.locator("input[type=file]").first.set_input_files(essays(["Ann", "Bob"]))
    expect(page.get_by_test_id("stMetric").filter(has_text="Authors")).to_contain_text("2")
