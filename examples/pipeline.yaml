# An agent drafts release notes and reviews them, a person signs them off, and a script commits them.
# It needs a workspace with one repo and an agent named coder, which a first `rouse run` makes.
#
#   rouse pipeline apply examples/pipeline.yaml
#   rouse pipeline run release-notes --input '{"version": "1.4.0"}'
name: release-notes
description: Drafts the changelog's entry for what has changed since the last tag.

triggers:
  - cron: "0 9 * * MON"
    timeZone: Europe/Berlin
  - webhook

steps:
  commits:
    script: |
      range=HEAD
      if tag=$(git describe --tags --abbrev=0 2>/dev/null); then range="$tag..HEAD"; fi
      git log --no-merges --max-count=200 --format='- %s' "$range"
      echo "count=$(git rev-list --no-merges --count "$range")" >> "$ROUSE_OUTPUT"

  draft:
    needs: [commits]
    if: steps.commits.outputs.count != "0"
    agent: coder
    retries: 1
    inputs:
      commits: steps.commits.outputs.stdout
    prompt: |
      Add an entry under the heading "## Unreleased" at the top of CHANGELOG.md, for the commits in your inputs.
      Write for users, and leave out what they cannot notice. Do not commit. Reply with the entry.

  review:
    needs: [draft]
    agent: coder
    mode: review
    prompt: Check each claim under "Unreleased" in CHANGELOG.md against the code, and give a verdict.

  sign_off:
    needs: [review]
    approval: Commit these release notes?
    timeoutSeconds: 86400
    inputs:
      notes: steps.draft.outputs.reply
      verdict: steps.review.outputs.verdict

  commit:
    needs: [sign_off]
    inputs:
      # Inputs reach a script as variables and files, so a webhook's text is never run.
      version: 'has(input.version) ? input.version : "Unreleased"'
    script: |
      awk '$0 == "## Unreleased" { $0 = "## " ENVIRON["ROUSE_INPUT_VERSION"] } 1' CHANGELOG.md > CHANGELOG.new
      mv CHANGELOG.new CHANGELOG.md
      git add CHANGELOG.md
      git commit --message "Add release notes: $ROUSE_INPUT_VERSION"
      head -n 1 CHANGELOG.md
