from urllib.parse import urlsplit

import pytest

from tests.browser import start_chromium


@pytest.fixture(scope="session")
def browser(tmp_path_factory):
    driver = start_chromium(tmp_path_factory.mktemp("chromium"))
    yield driver
    driver.quit()


@pytest.fixture
def page(browser, address, line):
    from tests.server.page.driving import Page

    page, first_tab = Page(browser), browser.current_window_handle
    page.resize(1200)
    page.open(address)
    yield page
    for tab in set(browser.window_handles) - {first_tab}:
        browser.switch_to.window(tab)
        browser.close()
    browser.switch_to.window(first_tab)
    fetched = browser.execute_script("return performance.getEntriesByType('resource')")
    assert {urlsplit(entry["name"]).hostname for entry in fetched} <= {"127.0.0.1"}
    browser.execute_script("localStorage.clear()")
    assert [entry for entry in browser.get_log("browser") if entry["source"] != "network"] == []
