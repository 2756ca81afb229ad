from django.apps import AppConfig


class MailConfig(AppConfig):
    name = "chat.desk.mail"
