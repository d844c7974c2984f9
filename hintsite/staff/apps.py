from django.contrib.admin import apps


class HintsiteAdminConfig(apps.AdminConfig):
    default = False
    default_site = "hintsite.staff.site.HintsiteAdminSite"
