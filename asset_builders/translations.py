"""Brings assets/translations/zh_CN.po up to date with the source, and compiles it.

Run `python -m asset_builders.translations`, translate the new entries in any PO editor, and run it again.
"""

from babel.messages import Catalog, extract, mofile, pofile

from workstation.base import paths

FILE = paths.assets() / "translations" / "zh_CN.po"
TRANSLATING_CALLS = ("tr", "translatable", "WorkstationError", "StoreError", "Refused")


def templates_in_source() -> list[str]:
    found = extract.extract_from_dir(paths.assets().parent / "workstation", keywords=dict.fromkeys(TRANSLATING_CALLS))
    return sorted({str(template) for _, _, template, _, _ in found})


def stored_catalogue() -> Catalog:
    with FILE.open("rb") as file:
        return pofile.read_po(file)


def main() -> None:
    old = stored_catalogue()
    new = Catalog("zh_CN", header_comment=old.header_comment, fuzzy=False)
    new.mime_headers = old.mime_headers
    for template in templates_in_source():
        new.add(template, known.string if (known := old.get(template)) else "")
    with FILE.open("wb") as text, FILE.with_suffix(".mo").open("wb") as compiled:
        pofile.write_po(text, new, width=120)
        mofile.write_mo(compiled, new)


if __name__ == "__main__":
    main()
