from django.apps import AppConfig


class AttachmentsConfig(AppConfig):
    name = "chat.web.attachments"
