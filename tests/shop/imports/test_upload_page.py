from playwright.sync_api import expect

from shop.imports import limits
from tests.shop.imports.files import as_csv, order_row

PATIENCE = 60_000


def test_an_owner_settles_an_ambiguity_imports_and_downloads(stack, browser, tmp_path):
    file = tmp_path / "订单.csv"
    file.write_text(
        as_csv(order_row(order_id="UP-1", placed_on="03/04/2026", name="=王伟")), encoding="gb18030"
    )
    with (tmp_path / "huge.csv").open("wb") as huge:
        huge.truncate(limits.FILE_BYTES + 1)
    page, errors = browser.new_page(), []
    page.on("pageerror", lambda error: errors.append(error))
    page.on(
        "console", lambda message: "Content Security Policy" in message.text and errors.append(message.text)
    )
    page.goto(f"{stack.url}/admin/imports/upload/add/")
    page.get_by_label("Username").fill("admin")
    page.locator("[name=password]").fill(stack.admin_password)
    page.get_by_role("button", name="Log in").click()
    page.wait_for_url("**/upload/add/")

    page.locator("#id_file").set_input_files(tmp_path / "huge.csv")
    assert "larger than the limit" in page.locator("#id_file").evaluate("input => input.validationMessage")
    page.locator("#id_file").set_input_files(file)
    page.get_by_role("button", name="Upload and preview").click()
    expect(page.get_by_text('Line 2, column placed_on: "03/04/2026"')).to_be_visible(timeout=PATIENCE)

    page.get_by_label("Dates").select_option("dmy")
    page.get_by_role("button", name="Check again").click()
    expect(page.get_by_role("cell", name="2026-04-03")).to_be_visible(timeout=PATIENCE)
    page.get_by_role("button", name="Import", exact=True).click()
    expect(page.get_by_text("1 added, 0 updated")).to_be_visible(timeout=PATIENCE)

    page.goto(f"{stack.url}/admin/imports/upload/")
    with page.expect_download() as download:
        page.locator("a[href$='orders.csv']").click()
    assert '"UP-1","ann@example.com","\'=王伟"' in download.value.path().read_text(encoding="utf-8")
    assert errors == []
