from config.management.commands.backup import file_for


def test_a_last_slash_names_a_folder_even_if_it_is_yet_to_be_made(tmp_path):
    new = tmp_path / "nightly"

    assert file_for(f"{new}/").parent == new
    assert file_for(str(new)) == new
    assert file_for(str(tmp_path)).parent == tmp_path
