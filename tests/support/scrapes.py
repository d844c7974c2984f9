from prometheus_client.parser import text_string_to_metric_families


def samples_in(response):
    """By name and label values, such as "hintsite_decisions_total shown"."""
    assert response.status_code == 200, response.text
    samples = [sample for family in text_string_to_metric_families(response.text) for sample in family.samples]
    return {" ".join([sample.name, *sample.labels.values()]): sample.value for sample in samples}


def above_zero(samples, name):
    return {key.partition(" ")[2]: value for key, value in samples.items() if key.split()[0] == name and value}
