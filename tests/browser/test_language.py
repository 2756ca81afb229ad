from playwright.sync_api import expect

from tests.browser.chat_page import ChatPage


def test_the_page_starts_in_the_browsers_language(new_browser, stack):
    chat = ChatPage(new_browser(locale="zh-CN").new_page(), stack.url)

    expect(chat.page.get_by_role("heading", name="有什么可以帮您")).to_be_visible()
    expect(chat.demo_orders.first).to_contain_text("需要审批的退款")
    chat.page.get_by_role("button", name="我要退款").click()
    assert "订单号" in chat.wait_for_reply()


def test_the_page_follows_the_conversations_language_there_and_back(chat, page):
    expect(chat.box).to_have_attribute("placeholder", "Write a message…")

    chat.ask("你好，我想问一下")
    expect(chat.box).to_have_attribute("placeholder", "请输入消息…")
    expect(page.locator("html")).to_have_attribute("lang", "zh-Hans")
    expect(page).to_have_title("Stillhere 在线客服")

    chat.start_conversation()
    chat.refresh()
    expect(page.get_by_role("button", name="发送")).to_be_visible()

    chat.ask("Where is my order?")
    expect(page.get_by_role("button", name="Send", exact=True)).to_be_visible()
