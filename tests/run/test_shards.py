import shutil

from tests.support.shop import INVENTED, fact


def run_shards(shop, total):
    for number in range(1, total + 1):
        shop.ragcheck("run", "--shard", f"{number}/{total}", "--out", f"shards/{number}", expect=0)


def test_merged_shards_give_the_result_of_one_run(shop):
    shop.record()
    shop.invent(shop.first(5))
    shop.say("kal", f"{fact('kal')} {INVENTED}")
    shop.run(expect=1)
    whole = shop.project.result()
    run_shards(shop, 3)
    shop.ragcheck("merge", "shards", expect=1)
    assert shop.project.result() | {"run": None} == whole | {"run": None}
    assert shop.project.result()["run"]["extra_samples"] == 24


def test_a_missing_doubled_or_foreign_shard_is_exit_2(shop):
    run_shards(shop, 2)
    assert "Missing shard 2/2" in shop.ragcheck("merge", "shards/1", expect=2).output
    assert shop.project.result()["verdict"] == "error"
    shutil.copytree(shop.project.folder / "shards/1", shop.project.folder / "again")
    assert "there twice" in shop.ragcheck("merge", "shards", "again", expect=2).output
    shop.cases["kaa"]["reference"] = "Steel."
    assert "its dataset differs" in shop.ragcheck("merge", "shards", expect=2).output
    assert "I from 1 to N" in shop.ragcheck("run", "--shard", "0/2", expect=2).output


def test_a_shard_leaves_no_earlier_verdict_beside_it(shop):
    shop.run(expect=0)
    shop.ragcheck("run", "--shard", "1/2", expect=0)
    assert not (shop.project.folder / "ragcheck-report/result.json").exists()
