site_name: simulate
site_description: A balance simulator for tabletop games
use_directory_urls: false # so that the built pages also open from a folder
exclude_docs: tools/
hooks: [docs/tools/site_links.py]
theme:
  name: readthedocs
  highlightjs: false # it would be fetched from another site
  navigation_depth: 3
extra_css: [site.css]
not_in_nav: project/
validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn

nav:
  - index.md
  - glossary.md
  - Tutorials:
      - tutorials/is-my-card-too-strong.md
      - tutorials/my-own-card-game.md
      - tutorials/explore-in-a-notebook.md
  - How to:
      - how-to/install.md
      - how-to/simulate-many-games.md
      - how-to/change-the-rules.md
      - how-to/type-in-your-cards.md
      - how-to/write-card-effects.md
      - how-to/add-an-effect-word.md
      - how-to/add-a-quacks-book-or-card.md
      - how-to/test-your-cards.md
      - how-to/review-a-game.md
      - how-to/find-the-smallest-fix.md
      - how-to/check-balance-in-ci.md
      - how-to/measure-a-card.md
      - how-to/compare-two-rule-sets.md
      - how-to/sweep-a-setting.md
      - how-to/compare-bots.md
      - how-to/save-a-study.md
      - how-to/train-a-bot.md
      - how-to/find-the-best-reply.md
      - how-to/write-a-bot.md
      - how-to/write-your-own-game.md
      - how-to/add-cards-to-your-game.md
      - how-to/decide-who-wins.md
      - how-to/play-a-game-yourself.md
      - how-to/start-from-a-position.md
      - how-to/compare-with-playtests.md
      - how-to/explore-results.md
      - how-to/export-results.md
      - how-to/resume-a-run.md
      - how-to/use-a-cluster.md
  - Reference:
      - reference/commands.md
      - reference/running-commands.md
      - reference/studies.md
      - reference/review-output.md
      - reference/rule-files.md
      - reference/card-tables.md
      - reference/effect-language.md
      - reference/check-files.md
      - reference/experiment-files.md
      - reference/playtest-sheets.md
      - reference/result-folders.md
      - reference/python.md
      - reference/kit.md
      - reference/bots.md
      - reference/effects-in-python.md
      - reference/scenes.md
      - reference/limits.md
      - reference/performance.md
      - reference/platforms.md
      - The Quacks of Quedlinburg:
          - reference/quacks/index.md
          - reference/quacks/rules.md
          - reference/quacks/settings.md
          - reference/quacks/bots.md
          - reference/quacks/columns.md
      - Quest for the Antidote:
          - reference/antidote/index.md
          - reference/antidote/rules.md
          - reference/antidote/settings.md
          - reference/antidote/cards.md
          - reference/antidote/effect-words.md
          - reference/antidote/bots.md
          - reference/antidote/columns.md
      - Cat Quest:
          - reference/catquest/index.md
          - reference/catquest/rules.md
          - reference/catquest/settings.md
          - reference/catquest/cards.md
          - reference/catquest/effect-words.md
          - reference/catquest/bots.md
          - reference/catquest/columns.md
      - DrunkQuest:
          - reference/drunkquest/index.md
          - reference/drunkquest/rules.md
          - reference/drunkquest/settings.md
          - reference/drunkquest/cards.md
          - reference/drunkquest/effect-words.md
          - reference/drunkquest/bots.md
          - reference/drunkquest/columns.md
  - Explanation:
      - explanation/reviews.md
      - explanation/the-gate.md
      - explanation/statistics.md
      - explanation/self-taught-bots.md
      - explanation/searches.md
      - explanation/playtests.md
      - explanation/your-files.md
      - explanation/architecture.md
