"""What deepagents does with skill and memory files, and why.

The verdict is always the installed library's: `loader` runs its middleware on each file. The other
modules only explain that verdict, in the words of `findings.toml`.
"""

from tripdesk.inspection.doctor.findings import Finding
from tripdesk.inspection.doctor.paths import examine
from tripdesk.inspection.doctor.report import DoctorReport, MemoryReport, SkillReport
from tripdesk.inspection.doctor.skill import examine_text

__all__ = ["DoctorReport", "Finding", "MemoryReport", "SkillReport", "examine", "examine_text"]
