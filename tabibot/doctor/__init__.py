"""`tabibot doctor`: checks every link side by side, and changes nothing."""

from domain.clock import Clock, Deadline, utc_now

# Counted from before the imports, and leaves time to report and exit within 20 s.
WHOLE_SECONDS = 14.0


def run_doctor(clock: Clock = utc_now) -> int:
    """Run the checks, print the report, and return the exit status: 1 if there is a fault."""
    limit = Deadline.after(WHOLE_SECONDS)
    from tabibot.doctor.findings import print_report
    from tabibot.doctor.run import examine

    findings = examine(clock, limit)
    print_report(findings)
    return int(any(finding.level == "FAULT" for finding in findings))
