"""One `SKILL.md`: the library's verdict, and the explanation of it."""

import re
from pathlib import Path

import yaml
from deepagents.backends.protocol import FileDownloadResponse

from tripdesk.errors import TripDeskError
from tripdesk.inspection.doctor import body, fences, fields, syntax
from tripdesk.inspection.doctor.findings import Finding, excerpt, finding, not_utf8
from tripdesk.inspection.doctor.loader import LoadResult, load_skill
from tripdesk.inspection.doctor.report import SkillReport
from tripdesk.models.tokens import estimate

MAX_FINDINGS = 50


def examine_text(text: str, folder: str) -> SkillReport:
    """Examine `text` as though it were saved as `/skills/<folder>/SKILL.md`."""
    if not isinstance(text, str) or not isinstance(folder, str):
        raise TripDeskError("Pass the text of a SKILL.md and its folder's name, both as strings.")
    path = f"/skills/{folder}/SKILL.md"
    return examine_file(FileDownloadResponse(path, text.encode("utf-8", "surrogatepass")), path)


def examine_file(file: FileDownloadResponse, path: str, on_disk: Path | None = None) -> SkillReport:
    """Examine a downloaded file, to be reported as `path`. Its references are sought `on_disk`."""
    text, block = "", None
    try:
        text = (file.content or b"").decode("utf-8")
    except UnicodeDecodeError as error:
        found = [not_utf8(error, "not-utf8")]
    else:
        if refusal := fences.past_limit(text) or fences.past_limit(text.lstrip("\ufeff \t\r\n")):
            return SkillReport(path, "skipped", (refusal,))
        block, found = fences.locate(text)
    if block and (refusal := syntax.runaway_aliases(block)):
        return SkillReport(path, "skipped" if found else "crashes", (*found, refusal))

    result = load_skill(file)
    loaded, lengths = result.status == "loaded", dict.fromkeys(fields.LIMITS, 0)
    if block:
        explained, values = _explain(block, file.path.split("/")[-2], loaded)
        lengths = {key: len(values.get(key, "").strip()) for key in fields.LIMITS}
        found += [*explained, *body.check_body(block)]
        found += body.check_references(block, on_disk) if on_disk else ()
    return SkillReport(
        path,
        result.status,
        _in_order(found, result),
        name=result.name,
        description=result.description,
        index_entry=result.shown,
        tokens_every_call=estimate(result.shown),
        tokens_when_opened=estimate(text) if loaded else 0,
        logged=result.logged,
        lengths=lengths,
    )


def _explain(
    block: fences.Block, folder: str, loaded: bool
) -> tuple[list[Finding], dict[str, str]]:
    """The findings in the frontmatter, and the text of each field."""
    found: list[Finding] = []
    try:
        root = syntax.compose(block, accepted=loaded)
        if root and not loaded and not (found := list(syntax.unbuildable(block, root))):
            yaml.safe_load(block.text)
        if not found and not isinstance(root, yaml.MappingNode):
            found = [syntax.not_fields(block)]
        if not found and isinstance(root, yaml.MappingNode):
            found += fields.check_duplicates(block, root)
            read = fields.read_fields(block, root)
            found += fields.check_fields(block, read, folder)
            return found, {k: n.value for k, (n, _) in read.items() if isinstance(n.value, str)}
    except yaml.YAMLError as error:
        found.append(syntax.rejection(block, error))
    except RecursionError:
        found.append(finding("too-deeply-nested", block.first_line))
    except (ValueError, OverflowError, TypeError) as error:
        found.append(finding("invalid-yaml", block.first_line, problem=excerpt(str(error))))
    return found, dict(re.findall(r"^(\w+):(.*)", block.text, re.MULTILINE))


def _in_order(found: list[Finding], result: LoadResult) -> tuple[Finding, ...]:
    """Errors first. Where nothing of ours explains a failure, the library's own words do."""
    if result.status != "loaded" and not any(f.severity == "error" for f in found):
        reason = result.raised or " ".join(result.logged[:1])
        found = [*found, finding("not-loaded", reason=excerpt(reason, 300))]
    ordered = sorted(dict.fromkeys(found), key=lambda f: (f.severity != "error", f.line or 0))
    return tuple(ordered[:MAX_FINDINGS])
