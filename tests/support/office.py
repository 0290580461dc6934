"""LibreOffice, which recalculates workbooks and saves files in the formats that no library writes."""

import subprocess
from dataclasses import dataclass
from pathlib import Path


@dataclass
class LibreOffice:
    profile: Path

    def convert(self, path, suffix, folder):
        """Saves the file in that format into that folder, and returns the new file."""
        profile = f"-env:UserInstallation={self.profile.as_uri()}"
        command = ["soffice", profile, "--headless", "--convert-to", suffix, "--outdir", folder, path]
        subprocess.run(command, check=True, capture_output=True)
        return folder / f"{path.stem}.{suffix}"
