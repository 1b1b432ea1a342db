"""What bots are called: one name for each seat of a full table, the same in any language."""

BOT_NAMES = (
    *("Chispa", "Pixel", "Turbo", "Nova", "Coco", "Radar", "Mango", "Tango", "Kiwi", "Sonar"),
    *("Bongo", "Laser", "Menta", "Cosmo", "Tuerca", "Domino", "Polar", "Brisa", "Zigzag", "Yoyo"),
)
