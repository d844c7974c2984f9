from django.forms import model_to_dict


def submit(client, url, instance, **changes):
    """Post an admin form as a browser would: every field, but no box that is not ticked."""
    fields = model_to_dict(instance) | changes
    return client.post(url, {name: value for name, value in fields.items() if value is not None and value is not False})


def errors_of(response):
    return response.context["adminform"].form.errors
