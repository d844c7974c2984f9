from django.forms import model_to_dict
from django.urls import reverse


def address(model, page, *args):
    return reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_{page}", args=args)


def submit(client, url, instance, **changes):
    """Post an admin form as a browser would: every field, but no box that is not ticked."""
    fields = model_to_dict(instance) | changes
    return client.post(url, {name: value for name, value in fields.items() if value is not None and value is not False})


def errors_of(response):
    return response.context["adminform"].form.errors
