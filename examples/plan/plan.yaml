# A GitHub Actions workflow that shows on each pull request what merging it would do in AWS.
# Give the role only the services' read-only policies, and the rights in the cluster that docs/ackord.md lists.
name: plan
on:
  pull_request:
    paths: [deploy/**]
permissions:
  contents: read
  id-token: write
  pull-requests: write
jobs:
  plan:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-go@v5
        with: {go-version: stable, cache: false}
      - run: go install github.com/ackord/ackord/cmd/ackord@latest
      - uses: aws-actions/configure-aws-credentials@v4
        with:
          role-to-assume: arn:aws:iam::111122223333:role/ackord-plan
          aws-region: us-west-2
      - run: aws eks update-kubeconfig --name production
      - name: Plan
        # Exit code 2 means changes, and is no failure.
        run: ackord plan -R -f deploy/ --prune -l app=shop -o markdown > plan.md || { [ $? -eq 2 ] && [ -s plan.md ]; }
      - name: Comment
        if: ${{ !cancelled() }}
        env:
          GH_TOKEN: ${{ github.token }}
          NUMBER: ${{ github.event.number }}
        run: '[ ! -s plan.md ] || gh pr comment "$NUMBER" --body-file plan.md --edit-last --create-if-none'
