"""A column's heading under its plain English name, whatever the tool and its language."""

import re
import unicodedata
from functools import lru_cache

from afp_engine.knowledge.questions import fold


def _names(listing: str) -> tuple[str, ...]:
    return tuple(" ".join(listing.split()).split(", "))


# German, French, Spanish, Portuguese, Italian and Dutch.
TRANSLATIONS = {
    english: _names(names)
    for english, names in {
        "summary": "zusammenfassung, résumé, resumen, resumo, riepilogo, sommario, samenvatting",
        "subject": "betreff, sujet, objet, asunto, assunto, oggetto, onderwerp",
        "title": "titel, titre, título, titolo",
        "short description": """kurzbeschreibung, brève description, description courte,
            description brève, descripción breve, breve descripción, descrição resumida,
            descrição curta, breve descrizione, descrizione breve, korte omschrijving,
            korte beschrijving""",
        "description": "beschreibung, descripción, descrição, descrizione, beschrijving, omschrijving",
        "category": "kategorie, catégorie, categoría, categorie",
        "subcategory": """sub-category, sub category, unterkategorie, sous-catégorie, subcategoría,
            sottocategoria, subcategorie""",
        "help topic": "hilfethema, rubrique d'aide, tema de ayuda, tópico de ajuda",
        "topic": "thema, thème, tema, tópico, argomento",
        "request type": """anfragetyp, kundenanfragetyp, type de demande, type de demande client,
            tipo de solicitud, tipo de solicitação, tipo di richiesta, aanvraagtype""",
        "component": """component/s, components, komponente, komponenten, komponente(n), komponente/n,
            composant, composants, composant(s), componente, componentes, componente(s),
            componente/s, componenti, componenten, component(en)""",
        "group": "gruppe, groupe, grupo, gruppo, groep",
        "assignment group": """technician group, zuweisungsgruppe, technikergruppe,
            groupe d'affectation, groupe de techniciens, grupo de asignación, grupo de técnicos,
            grupo de atribuição, grupo designado, grupo técnico, gruppo di assegnazione,
            toewijzingsgroep""",
        "department": "abteilung, département, departamento, dipartimento, afdeling",
        "issue type": """work type, vorgangstyp, type de ticket, tipo de incidencia, tipo de item,
            tipo de problema, tipo ticket, tipo di ticket""",
        "type": "typ, tipo",
        "labels": "stichwörter, étiquettes, etiquetas, rótulos, etichette",
        "resolution": "résolution, resolución, resolução, risoluzione",
        "solution": "lösung, solución, solução, soluzione, oplossing",
        "resolution notes": """lösungshinweise, lösungsnotizen, abschlussnotizen, notes de résolution,
            notes de fermeture, notas de resolución, notas de cierre, anotações de resolução,
            notas de resolução, note di risoluzione""",
        "comment": "kommentar, commentaire, comentario, commento, opmerking",
        "additional comments": """zusätzliche kommentare, commentaires supplémentaires,
            comentarios adicionales, comentários adicionais, commenti aggiuntivi""",
        "work notes": """arbeitsnotizen, notes de travail, notas de trabajo, anotações de trabalho,
            note di lavoro, werknotities""",
        "requester": """autor, melder, anforderer, anfragender, aufrufer, rapporteur, demandeur,
            appelant, informador, solicitante, relator, requerente, richiedente, segnalatore,
            aanvrager""",
        "requester id": "id des autors, id du rapporteur, id del informador, id do relator",
        "creator": "ersteller, créateur, creador, criador, creatore",
        "assignee": """bearbeiter, zugewiesene person, zugewiesen an, responsable, personne assignée,
            attribué à, affecté à, persona asignada, asignado a, responsável, atribuído,
            atribuído a, atribuído para, assegnatario, assegnato a, toegewezen aan""",
        "assignee id": "id der zugewiesenen person, id de la persona asignada, id do responsável",
        "technician": "techniker, technicien, técnico",
        "issue key": """vorgangsschlüssel, clé de ticket, clave de incidencia, chave da item,
            chave do item, chiave ticket""",
        "status": "statut, état, estado, stato",
        "priority": "priorität, priorité, prioridad, prioridade, priorità, prioriteit",
        "urgency": "dringlichkeit, urgence, urgencia, urgenza",
    }.items()
}
TRANSLATED_KINDS = _names(
    """aufgabe, unteraufgabe, fehler, störung, vorfall, serviceanfrage, anfrage, frage, tâche,
    sous-tâche, bogue, demande, demande de service, problème, tarea, subtarea, historia, incidencia,
    incidente, solicitud, petición, pregunta, problema, tarefa, subtarefa, história, requisição,
    solicitação, pergunta, attività, richiesta, domanda, taak, subtaak, vraag"""
)
TRANSLATED_OUTCOMES = _names(
    """fertig, erledigt, behoben, duplikat, abgelehnt, wird nicht gemacht, terminé, résolu, doublon,
    listo, hecho, finalizada, resuelta, duplicada, concluído, resolvido, duplicado, fatto, gereed"""
)
# Jira's `Custom field (X)`, Zendesk's `X [list]`, Freshdesk's `cf_x`, and ServiceNow's `u_x` and `inc_x`.
_CUSTOM = re.compile(
    r"(?:custom field|benutzerdefinierte[s]? feld(?:er)?|champs? personnalises?"
    r"|campo personali[sz]+a[dt]o|aangepast veld) \((.+)\)|(.+) \[[\w -]+\]"
    r"|(?:custom fields\.(?:cf )?|cf |u |inc )(.+)"
)


def _unaccented(name: str) -> str:
    letters = unicodedata.normalize("NFD", fold(name).replace("’", "'"))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


_ENGLISH = {_unaccented(name): english for english, names in TRANSLATIONS.items() for name in names}


@lru_cache(maxsize=4_096)
def heading(column: str) -> str:
    """In lower case, with spaces between its words."""
    name = _unaccented(column).rstrip(": ")
    if custom := _CUSTOM.fullmatch(name):
        name = custom[custom.lastindex or 0]
    # GLPI writes a field's section before it, as in "Assigned to - Technician".
    section, _, field = (_ENGLISH.get(part, part) for part in name.rpartition(" - "))
    if section in ("", field) or field == "assignment group":
        return field
    return section if (section, field) == ("solution", "description") else f"{section} {field}"
