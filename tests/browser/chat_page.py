from playwright.sync_api import expect

expect.set_options(timeout=30_000)

# Nothing is unsent, nobody is typing, and the last word is not the customer's.
ANSWERED = (
    "main:has(#presence[data-state=online]):has(#unsent:empty):has(#typing[hidden]) "
    "#transcript > :nth-last-child(1 of .message):not([data-author=customer])"
)


class ChatPage:
    """The chat page as a customer uses it. `ChatPage(page, url).ask("Hello")` returns the reply."""

    def __init__(self, page, url=None):
        self.page = page
        self.box = page.locator("#text")
        self.messages = page.locator("#transcript .message")
        self.bubbles = page.locator("#transcript .bubble")
        self.own_bubbles = page.locator("#transcript [data-author=customer] .bubble")
        self.unsent = page.locator("#unsent .bubble")
        self.typing = page.locator("#typing")
        self.replies = page.locator("#replies")
        self.tracker = page.locator("#tracker")
        self.problem = page.get_by_role("alert")
        self.announcements = page.locator("#announcer p")
        self.conversations = page.locator("#conversations button")
        self.demo_orders = page.locator("#welcome .demo-orders button")
        if url:
            page.goto(url)
            self.wait_until("online")

    @property
    def conversation_id(self):
        return self.page.locator("#conversations [aria-current=true]").get_attribute("value")

    def transcript(self):
        return self.bubbles.all_inner_texts()

    def say(self, text):
        self.box.fill(text)
        self.box.press("Enter")

    def ask(self, text):
        self.say(text)
        return self.wait_for_reply()

    def press(self, name):
        """Press a quick reply, and return the reply to it."""
        self.replies.get_by_role("button", name=name).click()
        return self.wait_for_reply()

    def wait_for_reply(self):
        """Return all that was said since the customer's last message."""
        expect(self.page.locator(ANSWERED)).to_be_visible()
        said = self.bubbles.evaluate_all("all => all.map(b => [b.parentNode.dataset.author, b.innerText])")
        last_own = max((i for i, (author, _) in enumerate(said) if author == "customer"), default=-1)
        return "\n".join(text for _, text in said[last_own + 1 :])

    def request_refund(self):
        """Take the first demo order as far as its approval, by buttons alone."""
        self.demo_orders.first.click()
        self.replies.get_by_role("checkbox").first.check()
        self.press("Continue")
        self.press("It arrived damaged")
        return self.press("Yes")

    def wait_for_text(self, text):
        expect(self.bubbles.filter(has_text=text).last).to_be_visible()

    def wait_until(self, state):
        """`state` is "online", "connecting" or "offline"."""
        expect(self.page.locator("#presence")).to_have_attribute("data-state", state)

    def refresh(self):
        self.page.reload()
        self.wait_until("online")

    def start_conversation(self):
        self.page.locator("[data-start]:visible").first.click()
        expect(self.page.locator("#welcome")).to_be_visible()
