# The pack's name, its version, and what each release touches, newest first. `bythebook pack upgrade` replaces this file.
format: 1
name: empty
version: 1.0.0

changelog:
  - version: 1.0.0
    changes:
      - says: {zh: 首次发布。, en: This is the first release.}
        periods: {from: 2024-01-01}
        forms: []
