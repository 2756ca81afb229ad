from django.apps import AppConfig


class AttachmentsConfig(AppConfig):
    name = "chat.web.attachments"

    def ready(self) -> None:
        from chat.runtime import hooks
        from chat.web.attachments import uploads

        hooks.tick.connect(uploads.delete_unsent)
