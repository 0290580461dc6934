# The pack's name, its version, and what each release touches, newest first. `bythebook pack upgrade` replaces this file.
format: 1
name: merchants
version: 1.0.1

changelog:
  - version: 1.0.1
    changes:
      - says: {zh: DAG 的任务在服务中断时会重试。, en: The DAGs' tasks are retried through an outage.}
        periods: {from: 2024-01-01}
        forms: []

  - version: 1.0.0
    changes:
      - says: {zh: 首次发布。, en: This is the first release.}
        periods: {from: 2024-01-01}
        forms: []
