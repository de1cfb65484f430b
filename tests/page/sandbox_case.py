"""What the tests of the sandbox share."""
from case import PageCase, values


class SandboxCase(PageCase):
    def step(self, count: int) -> None:
        self.browser.run("for (let i = 0; i < arguments[1]; ++i) arguments[0].click()",
                         self.browser.all(".timeline button")[1], count)
        self.browser.settle()

    def reading(self, label: str, unit: str) -> float:
        return values(self.browser.facts()[label], unit)[0]
