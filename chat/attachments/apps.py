from django.apps import AppConfig


class AttachmentsConfig(AppConfig):
    name = "chat.attachments"

    def ready(self) -> None:
        from chat import milestones
        from chat.attachments import uploads

        milestones.tick.connect(uploads.delete_unsent)
