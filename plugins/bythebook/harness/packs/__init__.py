"""Takes a project from the release of its pack that it has to a newer one."""
