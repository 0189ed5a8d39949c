name: Publish the site

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read
  pages: read

concurrency:
  group: pages
  cancel-in-progress: true

jobs:
  build:
    runs-on: ubuntu-latest
    env:
      PIP_CONSTRAINT: .github/site-versions.txt
    steps:
      - uses: actions/checkout@v6
      - name: Find the site's address (set Settings > Pages > Source to GitHub Actions first)
        id: pages
        uses: actions/configure-pages@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v6
        with:
          node-version: "24"
      - name: Build the pupils' site
        run: python3 run.py site "$RUNNER_TEMP/site"
      - name: Solve a puzzle on it, so that a dead site is never published
        run: |
          python3 run.py test --version
          .venv/bin/python -m tests.browser.first_puzzle "$RUNNER_TEMP/site"
      - uses: actions/upload-pages-artifact@v5
        with:
          path: ${{ runner.temp }}/site
      - name: Make the teacher's printables, which stay off the site
        env:
          SITE: ${{ steps.pages.outputs.base_url }}/
        run: python3 run.py print "$RUNNER_TEMP/teacher-pack" --pupils 36 --site "$SITE"
      - uses: actions/upload-artifact@v7
        with:
          name: teacher-pack
          path: ${{ runner.temp }}/teacher-pack
          retention-days: 1

  # An artifact expires after 90 days. A draft release stays, and only the fork's owners see it.
  keep-the-pack:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: teacher-pack
          path: teacher-pack
      - run: |
          zip -r teacher-pack.zip teacher-pack
          gh release view teacher-pack ||
            gh release create teacher-pack --draft --title "Teacher's pack" --notes "It has the answer keys, so leave it a draft."
          gh release upload teacher-pack teacher-pack.zip --clobber

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
