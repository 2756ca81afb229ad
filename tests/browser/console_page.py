from playwright.sync_api import expect

PASSWORD = "a long enough password"
HIRE = f"""
from django.contrib.auth.models import Group, User
from chat.desk.models import SavedReply
for name, role in [("Mia", "agent"), ("Sam", "supervisor")]:
    operator = User.objects.create_user(name.lower(), password="{PASSWORD}", first_name=name, is_staff=True)
    operator.groups.add(Group.objects.get(name=role))
SavedReply.objects.create(name="sorry", text="I am sorry about that.")
"""


class Console:
    def __init__(self, page, url, username, password=PASSWORD):
        self.page, self.url = page, url
        self.rows = page.locator("#rows .row")
        self.bubbles = page.locator(".talk .bubble")
        self.box = page.locator("#composer textarea")
        page.goto(f"{url}/admin/chat/approval/")
        page.locator("#id_username").fill(username)
        page.locator("#id_password").fill(password)
        page.keyboard.press("Enter")
        expect(page.locator("#rows")).to_be_attached()

    def go(self, path):
        self.page.goto(f"{self.url}/admin/{path}")

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def write(self, text):
        self.box.fill(text)
        self.press("Send")
        expect(self.bubbles.filter(has_text=text)).to_be_visible()
