"""One `SKILL.md`: the library's verdict, and the explanation of it."""

import re
from dataclasses import replace
from pathlib import Path

import yaml
from deepagents.backends.protocol import FileDownloadResponse

from tripdesk.errors import TripDeskError
from tripdesk.inspection.doctor import body, fences, fields, guard, hosts, references, syntax
from tripdesk.inspection.doctor.disk import Disk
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
    report = examine_file(FileDownloadResponse(path, text.encode("utf-8", "surrogatepass")), path)
    if folder not in ("", ".", "..") and not {"/", "\\"} & set(folder):
        return report
    found = [finding("not-one-folder", path=excerpt(path))]
    found += (other for other in report.findings if other.code != "name-folder")
    if folder == "..":  # deepagents lists this one, and then refuses to read it.
        return replace(report, findings=tuple(found))
    return SkillReport(path, "skipped", tuple(found), lengths=report.lengths)


def examine_file(
    file: FileDownloadResponse, path: str, on_disk: tuple[Path, Disk] | None = None
) -> SkillReport:
    """Examine a downloaded file, to be reported as `path`. Its references are sought `on_disk`."""
    text, block = "", None
    try:
        text = (file.content or b"").decode("utf-8")
    except UnicodeDecodeError as error:
        found = [not_utf8(error, "not-utf8")]
    else:
        if refusal := guard.refusal(text):
            crashes = refusal.code == "alias-expansion" and not fences.locate(text)[1]
            return SkillReport(path, "crashes" if crashes else "skipped", (refusal,))
        block, found = fences.locate(text)

    result = load_skill(file)
    loaded, lengths = result.status == "loaded", dict.fromkeys(fields.LIMITS, 0)
    if block:
        explained, values = _explain(block, file.path.split("/")[-2], loaded)
        lengths = {key: len(values.get(key, "").strip()) for key in fields.LIMITS}
        found += [*explained, *body.check_body(block), *hosts.check_placeholders(block)]
        if on_disk:  # Advice for a real project. The editor judges only the file's form.
            found += references.check_references(block, *on_disk)
            found += hosts.check_allowed_tools(block)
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
    block: fences.Frontmatter, folder: str, loaded: bool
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
