"""Put the command into the wheel, which is then for one platform but for any Python."""

import os
import platform
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

from setuptools import setup
from setuptools.command.build_py import build_py

HERE = Path(__file__).resolve().parent
REPOSITORY = HERE.parent


class BuildWithCommand(build_py):  # type: ignore[misc]
    """The usual build, and then Go's."""

    def run(self) -> None:
        """Add the command and its licence to the package."""
        go = shutil.which("go")
        if go is None:
            sys.exit("Building Dovetail needs Go 1.26 on PATH (https://go.dev/dl). A built wheel installs without it.")
        if not (REPOSITORY / "go.mod").exists():
            sys.exit("Building Dovetail needs its whole repository. Run `pip wheel ./python` in a checkout.")
        super().run()
        folder = (HERE / "src" if self.editable_mode else Path(self.build_lib).resolve()) / "dovetail" / "bin"
        folder.mkdir(exist_ok=True)
        shutil.copy(REPOSITORY / "LICENSE", folder)
        subprocess.run(
            [go, "build", "-trimpath", "-ldflags=-s -w", "-o", folder, "./cmd/dovetail"],
            cwd=REPOSITORY,
            env=os.environ | {"CGO_ENABLED": "0"},
            check=True,
        )


def platform_tag() -> str:
    """Name the platform. Python for macOS may be built for two processors, but the command is for one."""
    if sys.platform == "darwin":
        return f"macosx_12_0_{platform.machine()}"
    return sysconfig.get_platform()


setup(cmdclass={"build_py": BuildWithCommand}, options={"bdist_wheel": {"plat_name": platform_tag()}})
