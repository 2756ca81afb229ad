from playwright.sync_api import expect

from chat.web.limits import MAX_FILE_BYTES
from tests.chat.web.attachments.samples import PDF, picture

HAND_OVER = """(box, [how, name, bytes]) => {
    const data = new DataTransfer(), options = {bubbles: true, clipboardData: data, dataTransfer: data};
    data.items.add(new File([new Uint8Array(bytes)], name));
    box.dispatchEvent(how === "paste" ? new ClipboardEvent(how, options) : new DragEvent(how, options));
}"""


def choose(page, name, content, type="image/png"):
    page.locator("#chooser").set_input_files({"name": name, "mimeType": type, "buffer": content})


def test_files_are_pasted_dropped_and_removed_and_survive_a_refresh_before_they_are_sent(chat, page):
    for how, name, content in [
        ("paste", "a.png", picture()),
        ("drop", "<b>.pdf", PDF),
        ("drop", "c.pdf", PDF),
    ]:
        chat.box.evaluate(HAND_OVER, [how, name, list(content)])
    expect(page.locator("#tray li:not(:has(progress))")).to_have_count(3)
    chat.refresh()
    page.get_by_role("button", name="Remove c.pdf").click()

    chat.ask("")

    expect(page.locator("#transcript .file")).to_have_count(2)
    expect(page.locator("#tray")).to_be_hidden()
    with page.expect_download() as download:
        page.get_by_role("button", name="Open <b>.pdf").click()
    assert download.value.path().read_bytes() == PDF
    page.get_by_role("button", name="Open a.png").click()
    expect(page.get_by_role("dialog").get_by_role("img")).to_have_js_property("naturalWidth", 64)


def test_a_refused_file_is_explained_and_the_text_stays(chat, page):
    chat.box.fill("Here it is")

    choose(page, "notes.txt", b"Hello", "text/plain")
    expect(chat.problem).to_contain_text("Please choose a JPEG")
    choose(page, "fake.png", b"<html>")
    expect(chat.problem).to_contain_text("fake.png was not attached: The file is not a readable")
    choose(page, "film.png", bytes(MAX_FILE_BYTES + 1))
    expect(chat.problem).to_contain_text("up to 10 MB")

    expect(chat.box).to_have_value("Here it is")
    expect(page.locator("#tray")).to_be_hidden()


def test_a_question_that_takes_files_offers_the_button_and_a_large_photo_gets_through(wire, chat, page):
    wire.push_event(text="Could you send a photo?", takes_files=True, choices=["Skip"])

    with page.expect_file_chooser() as chooser:
        chat.replies.get_by_role("button", name="Add a photo or PDF").click()
    largest = picture("JPEG").ljust(MAX_FILE_BYTES)
    chooser.value.set_files({"name": "big.jpg", "mimeType": "image/jpeg", "buffer": largest})

    expect(page.locator("#tray img")).to_have_js_property("naturalWidth", 64)
