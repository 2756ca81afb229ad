from django.apps import AppConfig
from django.db.models.signals import post_save
from django.utils.translation import gettext_lazy as _


class KnowledgeConfig(AppConfig):
    name = "shop.knowledge"
    verbose_name = _("Knowledge base")

    def ready(self) -> None:
        from shop.knowledge import search_index  # it needs the models, which are loaded only now

        post_save.connect(search_index.index_saved, self.get_model("Article"))
