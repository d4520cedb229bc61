"""The generated trees that teach the English grammar."""

from entail.text.english_trees import generated_trees

TAGS = ("nn", "nns", "np", "jj", "jjr", "jjt", "rb", "vb", "vbd", "vbz", "vbg", "vbn")
BROWN = [
    [("Ana" if tag == "np" else f"{tag}ly", tag), ("the", following)]
    for tag in TAGS
    for following in ("at", "in")
]


def test_every_tree_is_whole_and_the_same_each_time():
    trees = list(generated_trees(BROWN, 300))
    assert trees == list(generated_trees(BROWN, 300))
    for tree in trees:
        assert [head == 0 for head in tree.heads] == [label == "root" for label in tree.relations]
        assert tree.heads.count(0) == 1
    assert {"nsubj", "obj", "ccomp", "xcomp", "conj", "acl", "advcl", "nummod"} <= {
        label for tree in trees for label in tree.relations
    }
