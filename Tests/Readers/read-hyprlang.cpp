// Usage: read-hyprlang FILE NAME...
// Prints what libhyprlang reads, as names and values that each end in a NUL. A NAME is an option such as general:layout, one
// of a category that is repeated, such as listener[]:timeout, or a keyword such as bind[].
#include <cstdio>
#include <hyprlang.hpp>
#include <map>
#include <set>

static void print(const std::string &name, const char *value) { std::printf("%s%c%s%c", name.c_str(), 0, value, 0); }

static Hyprlang::CParseResult handle(const char *keyword, const char *value) {
  static std::map<std::string, int> counts;
  print(std::string(keyword) + "[" + std::to_string(counts[keyword]++) + "]", value);
  return {};
}

int main(int count, char **words) {
  Hyprlang::CConfig config(words[1], {.throwAllErrors = true});
  std::map<std::string, std::set<std::string>> options;
  for (int index = 2; index < count; index++) {
    const std::string name = words[index], start = name.substr(0, name.find("[]"));
    if (start == name) {
      config.addConfigValue(words[index], Hyprlang::STRING{"\1"});
      options[""].insert(name);
    } else if (name.ends_with("[]")) {
      config.registerHandler(handle, start.c_str(), {});
    } else {
      if (!options.contains(start)) config.addSpecialCategory(start.c_str(), {.anonymousKeyBased = true});
      const auto option = options[start].insert(name.substr(start.size() + 3)).first;
      config.addSpecialConfigValue(start.c_str(), option->c_str(), Hyprlang::STRING{"\1"});
    }
  }
  config.commence();
  if (const auto result = config.parse(); result.error) return std::fputs(result.getError(), stderr), 1;

  const auto show = [](const std::string &name, const std::any &value) {
    if (const auto text = std::any_cast<Hyprlang::STRING>(value); text[0] != 1) print(name, text);
  };
  for (const auto &[category, names] : options) {
    for (const auto &name : names) {
      if (category.empty()) {
        show(name, config.getConfigValue(name.c_str()));
        continue;
      }
      int index = 0;
      for (const auto &key : config.listKeysForSpecialCategory(category.c_str())) {
        const auto value = config.getSpecialConfigValue(category.c_str(), name.c_str(), key.c_str());
        show(category + "[" + std::to_string(index++) + "]:" + name, value);
      }
    }
  }
}
