"""A parcel from an earlier release is frozen again on arrival, and must come out the same."""

import zipfile

from bythebook.assist import read_only_skills
from bythebook.compute import slice_models
from bythebook.governance.skills.freezing import refreeze
from bythebook.rulebook.project import Project
from tests.support import ROOT


def test_a_bundle_with_a_model_for_each_slicing_freezes_again_to_itself(tmp_path):
    with zipfile.ZipFile(ROOT / "tests/formats/1.zip") as archive:
        archive.extractall(tmp_path)
    root = next(tmp_path.rglob("bythebook.yaml")).parent
    skills = read_only_skills.registry(Project.find(root)).skills.values()
    [bundle] = [skill.bundle for skill in skills if skill.manifest.kind == "compute"]
    assert slice_models.is_layout_of(bundle.generated)
    assert refreeze(root, bundle) == bundle
