"""One Chromium page of a given size, for DevTools to drive. It runs in Qt's own environment."""

import sys

try:
    from PyQt6.QtWebEngineWidgets import QWebEngineView
    from PyQt6.QtWidgets import QApplication
except ImportError:
    from PyQt5.QtWebEngineWidgets import QWebEngineView
    from PyQt5.QtWidgets import QApplication

application = QApplication(["window"])
view = QWebEngineView()
view.resize(int(sys.argv[1]), int(sys.argv[2]))
view.setHtml("")
view.show()
application.exec()
