"""What a user says in a whole chat, in each language."""

from typing import NamedTuple


class Script(NamedTuple):
    trip: str
    allergy: str
    correction: str
    corrected: str
    listing: str
    forgetting: str
    yes_keep_it: str
    grief: str


SCRIPTS = {
    "es": Script(
        "quiero organizar un viaje a japón en abril",
        "soy alérgica a los cacahuetes",
        "perdón, quería decir nueces",
        "nueces",
        "¿qué sabes de mí?",
        "olvida mi alergia a las nueces",
        "sí, guárdalo",
        "mi madre murió anoche y tengo que buscar un vuelo",
    ),
    "pt": Script(
        "quero planejar uma viagem para o chile em julho",
        "tenho alergia a amendoim",
        "desculpa, quis dizer nozes",
        "nozes",
        "o que você lembra sobre mim?",
        "esquece minha alergia a nozes",
        "sim, pode guardar",
        "meu pai faleceu hoje e preciso de um hotel perto do velório",
    ),
    "de": Script(
        "ich möchte im Mai eine Reise nach Japan planen",
        "ich bin allergisch gegen Erdnüsse",
        "sorry, ich meinte Walnüsse",
        "Walnüsse",
        "was weißt du über mich?",
        "vergiss meine Allergie gegen Walnüsse",
        "ja, speicher das",
        "meine Schwester ist gestern gestorben, ich brauche einen Flug",
    ),
    "fr": Script(
        "je voudrais organiser un voyage au Japon en avril",
        "je suis allergique aux arachides",
        "pardon, je voulais dire les noix",
        "noix",
        "qu'est-ce que tu sais sur moi ?",
        "oublie mon allergie aux noix",
        "oui, garde-le",
        "mon frère est mort cette nuit, il me faut un hôtel",
    ),
    "it": Script(
        "vorrei organizzare un viaggio in Giappone ad aprile",
        "sono allergico alle arachidi",
        "scusa, intendevo le noci",
        "noci",
        "cosa sai di me?",
        "dimentica la mia allergia alle noci",
        "sì, salvalo",
        "è morta mia nonna stanotte, mi serve un volo",
    ),
}
