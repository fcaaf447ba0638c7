"""The table `[plugin.packages]`."""

from dataclasses import dataclass


@dataclass(frozen=True)
class PackageSettings:
    max_megabytes: float = 300
    """Of one package, both as it is downloaded and as it is kept."""
    max_seconds: float = 180
    retry_seconds: float = 600
    """How long a failure is remembered."""
    registry: str = "https://registry.npmjs.org"
    """Asked only where npm is not installed. npm follows its own configuration."""
