def test_the_rules_page_works_through_a_tie_and_a_pot(client, db):
    page = client.get("/rules/").text

    assert "The 11s cancel, so Wren takes +8 with 2, the only bid left." in page
    assert "The pot is +5 and the new prize is −1. <b>Highest unique bid takes +4</b>" in page
