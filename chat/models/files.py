from django.db import models


class Litter(models.Model):
    """A file that no row needs. See `chat.files.store`."""

    name = models.CharField(max_length=200, primary_key=True)

    class Meta:
        app_label = "storage"
        default_permissions = []

    def __str__(self) -> str:
        return self.name
