from typing import Any

from django.conf import settings
from django.contrib.postgres.indexes import OpClass
from django.core.validators import MaxLengthValidator
from django.db import models, transaction
from django.db.models.functions import Cast
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from pgvector.django import HnswIndex, VectorField

MAX_TITLE = 300
MAX_BODY = 200_000

# An HNSW index holds vectors of one size. An encoder of another size works too, by an exact scan.
INDEXED_DIMENSIONS = (384, 512, 768, 1024)


def demo_is_in_use() -> bool:
    """A made-up policy must never stand beside the shop's own."""
    return settings.STILLHERE_DEMO and not Article.objects.filter(demo=False).exists()


class ArticleQuerySet(models.QuerySet["Article"]):
    def in_use(self) -> "ArticleQuerySet":
        return self.filter(demo=demo_is_in_use())


class Article(models.Model):
    title = models.CharField(_("title"), max_length=MAX_TITLE)
    body = models.TextField(
        _("body"),
        validators=[MaxLengthValidator(MAX_BODY)],
        help_text=_("Markdown. The assistant quotes a section at a time, so keep each to one subject."),
    )
    demo = models.BooleanField(
        _("demo"),
        default=False,
        help_text=_("Demo articles are used only in demo mode, and only until the shop has one of its own."),
    )
    updated_at = models.DateTimeField(_("updated"), auto_now=True)

    objects = ArticleQuerySet.as_manager()

    class Meta:
        verbose_name = _("article")
        verbose_name_plural = _("articles")
        constraints = [
            models.UniqueConstraint(
                fields=["demo", "title"],
                name="one_article_for_a_title",
                violation_error_message=_("Another article has this title."),
            )
        ]

    def __str__(self) -> str:
        return self.title

    def save(self, *args: Any, **kwargs: Any) -> None:
        with transaction.atomic():  # together with its index, which a receiver of `post_save` writes
            super().save(*args, **kwargs)

    def get_absolute_url(self) -> str:
        return reverse("knowledge:article", args=[self.pk])


class Passage(models.Model):
    """A part of an article that is short enough to be quoted as an answer."""

    article = models.ForeignKey(Article, models.CASCADE, related_name="passages")
    demo = models.BooleanField()  # the article's, here so that an index can leave demo passages out
    language = models.CharField(max_length=2)
    heading = models.TextField()
    text = models.TextField()
    embedding = VectorField(null=True)
    encoder = models.CharField(max_length=300, default="", db_index=True)  # that made the embedding

    class Meta:
        indexes = [
            HnswIndex(
                OpClass(Cast("embedding", VectorField(dimensions=size)), name="vector_ip_ops"),
                name=f"passage_nearest_{size}",
                condition=models.Q(demo=False, encoder__startswith=f"{size}:"),
            )
            for size in INDEXED_DIMENSIONS
        ]

    def __str__(self) -> str:
        return self.text[:50]


class Posting(models.Model):
    """The lexical index. PostgreSQL's own cannot split Chinese, or tell a rare word from a common one."""

    pk = models.CompositePrimaryKey("passage", "term")
    # Written and deleted with its passage, so an import need not check a key for each of its many rows.
    passage = models.ForeignKey(Passage, models.CASCADE, db_index=False, db_constraint=False)
    term = models.TextField(db_collation="C")
    demo = models.BooleanField()
    weight = models.FloatField()

    class Meta:
        indexes = [
            models.Index(fields=["term", "demo", "-weight"], include=["passage"], name="posting_by_term")
        ]

    def __str__(self) -> str:
        return self.term


class LoadedDemo(models.Model):
    """A demo article that was loaded once. It is not loaded again, whatever an operator has done with it."""

    title = models.CharField(max_length=MAX_TITLE, primary_key=True)

    def __str__(self) -> str:
        return self.title
