"""The page of the tornado example, which TORNADO_PAGE names."""
import os
import unittest

from case import PageCase


class Tornado(PageCase):
    def test_the_debris_rises(self) -> None:
        self.open(os.environ["TORNADO_PAGE"])
        self.assertIn("45 containers, 3,750 kg", self.browser.texts(".legend .swatch"))
        self.assertIn("Tornado's centre", self.browser.texts(".legend .swatch"))

        def heights() -> list[float]:
            return [float(height) for height in self.browser.texts("figcaption output")[0][:-2].split(" · ")]

        grounded = self.picture()
        self.assertLess(max(heights()), 2)
        self.browser.set("Time", 40)
        self.assertGreater(min(heights()), 100)
        self.assertNotEqual(self.picture(), grounded)


if __name__ == "__main__":
    unittest.main()
