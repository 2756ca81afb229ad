"""Django's own pages for users and groups, in the console's theme; and API tokens."""

from django.contrib import admin
from django.contrib.auth import admin as auth
from django.contrib.auth.models import Group, User
from unfold import forms
from unfold.admin import ModelAdmin

from chat.models import ApiToken

admin.site.unregister([User, Group])


@admin.register(User)
class OperatorAdmin(auth.UserAdmin, ModelAdmin):
    form = forms.UserChangeForm
    add_form = forms.UserCreationForm
    change_password_form = forms.AdminPasswordChangeForm


@admin.register(Group)
class GroupAdmin(auth.GroupAdmin, ModelAdmin):
    pass


@admin.register(ApiToken)
class ApiTokenAdmin(ModelAdmin):
    """`stillhere token` makes one. Deleting it revokes it."""

    list_display = fields = ["operator", "created_at"]

    def has_add_permission(self, *args: object) -> bool:
        return False

    has_change_permission = has_add_permission
