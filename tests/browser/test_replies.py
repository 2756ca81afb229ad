from playwright.sync_api import expect

OPTIONS = [{"id": "1", "label": "Mug", "quantity": 3}, {"id": "2", "label": "Lamp", "detail": "$20.00"}]


def test_a_button_answers_its_own_question_and_only_the_latest_has_buttons(wire, chat):
    wire.go_silent()
    wire.push_event(text="Tea?", choices=["Tea"])
    wire.push_event(text="Coffee?", choices=["Coffee"])
    wire.push_event("something_new")
    expect(chat.replies.get_by_role("button")).to_have_text(["Coffee"])

    chat.replies.get_by_role("button").click()

    expect(chat.replies).to_be_hidden()
    assert [(sent["text"], sent["reply_to"]) for sent in wire.sent] == [("Coffee", 2)]


def test_the_second_half_of_a_double_click_does_not_answer_the_next_question(wire, chat):
    wire.go_silent()
    wire.push_event(text="Shall I go ahead?", choices=["Yes"])

    chat.replies.get_by_role("button").dispatch_event("click", {"detail": 2})
    chat.say("Wait")

    expect(chat.unsent).to_have_text(["Wait"])


def test_several_items_and_their_quantities_are_picked_by_keyboard(wire, chat, page):
    wire.go_silent()
    wire.push_event(text="Which?", picker={"several": True, "options": OPTIONS})
    expect(page.get_by_role("button", name="Continue")).to_be_disabled()

    # Back past "attach" to the lamp, then past "more" to the mug's "fewer", then on to "Continue".
    for key in [
        "Shift+Tab",
        "Shift+Tab",
        "Space",
        "Shift+Tab",
        "Shift+Tab",
        "Enter",
        "Tab",
        "Tab",
        "Tab",
        "Enter",
    ]:
        page.keyboard.press(key)

    expect(chat.unsent).to_have_text(["2 × Mug; Lamp"])
    expect(chat.box).to_be_focused()


def test_a_single_option_is_sent_by_one_click(wire, chat):
    wire.go_silent()
    wire.push_event(text="Which?", picker={"several": False, "options": OPTIONS})

    chat.replies.get_by_role("button", name="Lamp").click()

    expect(chat.unsent).to_have_text(["Lamp"])
