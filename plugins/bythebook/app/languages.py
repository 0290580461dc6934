"""The languages in which a narrative can be written. Every command offers them, so this module loads little."""

from bythebook.llm.briefs import Language as Language
