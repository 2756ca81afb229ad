"""Django's own pages for users and groups, in the console's theme; and API tokens."""

from typing import Any

from django.contrib import admin
from django.contrib.auth import admin as auth
from django.contrib.auth.models import Group, User
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from unfold import forms
from unfold.admin import ModelAdmin, StackedInline
from unfold.decorators import display
from unfold.widgets import UnfoldAdminCheckboxSelectMultiple

from chat.desk.models import Role
from chat.models import ApiToken

admin.site.unregister([User, Group])


@admin.register(User)
class OperatorAdmin(auth.UserAdmin, ModelAdmin):
    form = forms.UserChangeForm
    add_form = forms.UserCreationForm
    change_password_form = forms.AdminPasswordChangeForm
    add_fieldsets = [
        (None, {"fields": ["username", "first_name", "email", "password1", "password2", "groups"]})
    ]
    list_display = ["username", "first_name", "email", "roles", "is_active", "last_login"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        return super().get_queryset(request).prefetch_related("groups")

    def formfield_for_manytomany(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        if db_field.name == "groups":
            return db_field.formfield(
                label=_("Roles"), help_text="", widget=UnfoldAdminCheckboxSelectMultiple
            )
        return super().formfield_for_manytomany(db_field, request, **kwargs)

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        obj.is_staff |= not change  # customers have no account, so every new one is an operator's
        super().save_model(request, obj, form, change)

    @display(description=_("Roles"))
    def roles(self, operator: User) -> str:
        names = [gettext(group.name) for group in operator.groups.all()]
        return gettext("superuser") if operator.is_superuser else ", ".join(names)


class LimitInline(StackedInline):
    model = Role
    can_delete = False


@admin.register(Group)
class GroupAdmin(auth.GroupAdmin, ModelAdmin):
    list_display = ["name", "role__approval_limit"]
    list_select_related = ["role"]
    inlines = [LimitInline]


@admin.register(ApiToken)
class ApiTokenAdmin(ModelAdmin):
    """The list of API tokens. `stillhere token` makes one, and deleting it revokes it."""

    list_display = fields = ["operator", "created_at"]

    def has_add_permission(self, *args: object) -> bool:
        return False

    has_change_permission = has_add_permission
