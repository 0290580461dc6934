"""Reports as a FinCEN SAR batch (form type SARX). What does not fit its fields is refused, and never cut to fit."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from textwrap import wrap

from lxml import etree

from bythebook.casework.sar.cases import FILER, REGULATORS, Case, Filer, Holder
from bythebook.core import Refused, Text, clauses, tr, tr_as
from bythebook.llm.briefs import Language, Narrative
from bythebook.pages.narratives import narrative_lines

NAMESPACE = "www.fincen.gov/base"
_PIECE_LENGTH, _MAX_PIECES = 4000, 5
_MAX_LENGTHS = {
    "account_id": 40,
    "name": 150,
    "last_name": 150,
    "first_name": 35,
    "id_number": 25,
    "occupation": 50,
    "address": 100,
    "city": 50,
    "contact_office": 150,
}
_FIELD_NAMES = {
    "account_id": tr_as("a field", "account number"),
    "name": tr_as("a field", "name"),
    "last_name": tr_as("a field", "last name"),
    "first_name": tr_as("a field", "first name"),
    "id_number": tr_as("a field", "identity number"),
    "occupation": tr_as("a field", "occupation"),
    "address": tr_as("a field", "address"),
    "city": tr_as("a field", "city"),
    "contact_office": tr_as("a field", "contact office"),
    "country": tr_as("a field", "country"),
    "state": tr_as("a field", "state"),
    "postal_code": tr_as("a field", "postal code"),
}
_CODE_PATTERNS = {"country": "[A-Z]{2}", "state": "[A-Z0-9]{2,3}", "postal_code": "[A-Z0-9]{1,9}"}
_TRANSMITTER, _TRANSMITTER_CONTACT, _FILER, _OFFICE, _INSTITUTION, _SUBJECT, _HOLDING = 35, 37, 30, 8, 34, 33, 41
_SSN, _EIN, _TIN, _FOREIGN, _CONTROL_CODE = 1, 2, 4, 9, 28
_DEPOSITORY = 2

Element = tuple[str, "object | Sequence[Element]"]
"""An element's name, with its text or its children. An element whose content is None is left out."""


def lacking(case: Case, narrative: Narrative) -> Iterator[Text]:
    """What the report would need before FinCEN could take it."""
    holder = _coded(case.holder)
    yield from (tr("the holder's {name} as a code", name=_FIELD_NAMES[name]) for name in _miscoded(holder))
    if case.filer is None:
        yield tr("the institution's own details, in {file}, as it was drafted", file=FILER)
    if case.currencies != ["USD"]:
        yield tr("amounts in USD alone")
    if case.language is not Language.EN:
        yield tr("a text in English")
    if holder.kind == "individual" and not (holder.last_name and holder.first_name):
        yield tr("the holder's last name and first name")
    if not any(match.typology.fincen for match in case.matches.values()):
        yield tr("a typology with a FinCEN code")
    for name, value in (*holder, *(case.filer or ())):
        if name in _MAX_LENGTHS and len(_line(value or "")) > _MAX_LENGTHS[name]:
            yield tr("at most {limit} characters in the {name}", name=_FIELD_NAMES[name], limit=_MAX_LENGTHS[name])
    if len(_pieces(narrative)) > _MAX_PIECES:
        yield tr("a text of at most {limit:,} characters", limit=_PIECE_LENGTH * _MAX_PIECES)


def absence(case: Case, narrative: Narrative) -> Text | None:
    """Why the report's export has no XML, if it has none."""
    if needs := list(lacking(case, narrative)):
        return tr("Its export has no fincen.xml. For FinCEN it would need {needs}.", needs=clauses(needs))
    return None


def batch(reports: Mapping[str, tuple[Case, Narrative]], today: date) -> bytes:
    """The XML of those reports, which are given by their drafts' ids."""
    for id_, report in reports.items():
        if needs := list(lacking(*report)):
            raise Refused("For FinCEN, {id} needs {needs}.", id=id_, needs=clauses(needs))
    counts = {
        "TotalAmount": sum(_dollars(case) for case, _ in reports.values()),
        "PartyCount": len(reports),
        "ActivityCount": len(reports),
        "ActivityAttachmentCount": 0,
        "AttachmentCount": 0,
    }
    attributes = {name: str(value) for name, value in counts.items()}
    root = etree.Element(f"{{{NAMESPACE}}}EFilingBatchXML", attributes, nsmap={"fc2": NAMESPACE})
    _fill(root, [("FormTypeCode", "SARX"), *(("Activity", _activity(*report, today)) for report in reports.values())])
    for number, parent in enumerate(filter(len, root.iterdescendants()), 1):
        parent.set("SeqNum", str(number))
    return etree.tostring(root, xml_declaration=True, encoding="UTF-8", pretty_print=True)


def _coded(holder: Holder) -> Holder:
    codes = {name: re.sub("[-. ]", "", getattr(holder, name) or "").upper() or None for name in _CODE_PATTERNS}
    return holder.model_copy(update=codes)


def _miscoded(holder: Holder) -> list[str]:
    shapes = _CODE_PATTERNS | ({"postal_code": "[0-9]{5}|[0-9]{9}"} if holder.country == "US" else {})
    return [name for name, value in holder if name in shapes and value and not re.fullmatch(shapes[name], value)]


def _fill(parent: etree._Element, nodes: Sequence[Element]) -> None:
    for name, content in (node for node in nodes if node[1] is not None):
        element = etree.SubElement(parent, f"{{{NAMESPACE}}}{name}")
        if isinstance(content, list):
            _fill(element, content)
        else:
            element.text = f"{content:%Y%m%d}" if isinstance(content, date) else _line(content)


def _activity(case: Case, narrative: Narrative, today: date) -> list[Element]:
    assert case.filer
    codes = {subtype: kind for match in case.matches.values() for subtype, kind in match.typology.fincen.items()}
    suspicious: list[Element] = [
        ("SuspiciousActivityFromDateText", case.transactions[0].posted_on),
        ("SuspiciousActivityToDateText", case.transactions[-1].posted_on),
        ("TotalSuspiciousAmountText", _dollars(case)),
        *(
            ("SuspiciousActivityClassification", [("SuspiciousActivitySubtypeID", s), ("SuspiciousActivityTypeID", t)])
            for s, t in sorted(codes.items())
        ),
    ]
    return [
        ("FilingDateText", today),
        ("ActivityAssociation", [("InitialReportIndicator", "Y")]),
        *(("Party", party) for party in (*_institution(case.filer), _subject(_coded(case.holder), case.filer))),
        ("SuspiciousActivity", suspicious),
        *(
            ("ActivityNarrativeInformation", [("ActivityNarrativeSequenceNumber", n), ("ActivityNarrativeText", text)])
            for n, text in enumerate(_pieces(narrative), 1)
        ),
    ]


def _institution(filer: Filer) -> Iterator[list[Element]]:
    def party(code: int, *more: Element) -> list[Element]:
        return [("ActivityPartyTypeCode", code), *more]

    def named(name: str) -> Element:
        return "PartyName", [("PartyNameTypeCode", "L"), ("RawPartyFullName", name)]

    address, phone = _address(filer, "US"), ("PhoneNumber", [("PhoneNumberText", filer.phone)])
    regulated = (
        ("PrimaryRegulatorTypeCode", REGULATORS[filer.regulator]),
        named(filer.name),
        address,
        _identified(filer.ein, _EIN),
        ("OrganizationClassificationTypeSubtype", [("OrganizationTypeID", _DEPOSITORY)]),
    )
    codes = _identified(filer.ein, _TIN), _identified(filer.transmitter_control_code, _CONTROL_CODE)
    yield party(_TRANSMITTER, named(filer.name), address, phone, *codes)
    yield party(_TRANSMITTER_CONTACT, named(filer.contact_office))
    yield party(_FILER, *regulated)
    yield party(_OFFICE, named(filer.contact_office), phone)
    yield party(_INSTITUTION, *regulated)


def _subject(holder: Holder, filer: Filer) -> list[Element]:
    is_person, number = holder.kind == "individual", re.sub("[- ]", "", holder.id_number or "")
    identification: Element = "PartyIdentification", [("TINUnknownIndicator", "Y")]
    if holder.country == "US" and re.fullmatch("[0-9]{9}", number):
        identification = _identified(number, _SSN if is_person else _EIN)
    elif number and holder.country not in ("US", None):
        identification = _identified(number, _FOREIGN)
    name: list[Element] = [
        ("PartyNameTypeCode", "L"),
        ("RawEntityIndividualLastName", holder.last_name if is_person else holder.name),
        ("RawIndividualFirstName", holder.first_name if is_person else None),
    ]
    account = [("AccountNumberText", holder.account_id), ("PartyAccountAssociation", [_association(5)])]
    held_at = [("ActivityPartyTypeCode", _HOLDING), _identified(filer.ein, _TIN), ("Account", account)]
    return [
        ("ActivityPartyTypeCode", _SUBJECT),
        ("BirthDateUnknownIndicator", _yes(is_person and not holder.born_on)),
        ("IndividualBirthDateText", holder.born_on if is_person else None),
        ("PartyAsEntityOrganizationIndicator", _yes(not is_person)),
        ("PartyName", name),
        _address(holder, holder.country),
        identification,
        ("PartyIdentification", [("IdentificationPresentUnknownIndicator", "Y")]),
        ("PartyOccupationBusiness", [("OccupationBusinessText", holder.occupation)] if holder.occupation else None),
        (
            "PartyAssociation",
            [("CustomerIndicator", "Y"), ("SubjectRelationshipFinancialInstitutionTINText", filer.ein)],
        ),
        ("PartyAccountAssociation", [_association(7), ("Party", held_at)]),
    ]


def _address(party: Holder | Filer, country: str | None) -> Element:
    return "Address", [
        ("CityUnknownIndicator", _yes(not party.city)),
        ("CountryCodeUnknownIndicator", _yes(not country)),
        ("RawCityText", party.city),
        ("RawCountryCodeText", country),
        ("RawStateCodeText", party.state),
        ("RawStreetAddress1Text", party.address),
        ("RawZIPCode", party.postal_code),
        ("StateCodeUnknownIndicator", _yes(not party.state)),
        ("StreetAddressUnknownIndicator", _yes(not party.address)),
        ("ZIPCodeUnknownIndicator", _yes(not party.postal_code)),
    ]


def _identified(number: str, kind: int) -> Element:
    return "PartyIdentification", [("PartyIdentificationNumberText", number), ("PartyIdentificationTypeCode", kind)]


def _association(code: int) -> Element:
    """7 begins a subject's accounts, and 5 ties one to the institution that holds it."""
    return "PartyAccountAssociationTypeCode", code


def _yes(is_so: bool) -> str | None:
    return "Y" if is_so else None


def _dollars(case: Case) -> int:
    """FinCEN takes whole dollars, rounded up."""
    return math.ceil(case.involved("USD"))


def _pieces(narrative: Narrative) -> list[str]:
    return wrap(_line(" ".join(narrative_lines(narrative, Language.EN))), _PIECE_LENGTH, break_on_hyphens=False)


def _line(value: object) -> str:
    return " ".join("".join(char if char.isprintable() else " " for char in str(value)).split())
