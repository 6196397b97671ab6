import java.io.*;
import java.nio.charset.StandardCharsets;
import java.util.*;

/** For each path on standard input, prints what Properties reads there, as one line of JSON. */
class Read {
  static String json(String text) {
    StringBuilder result = new StringBuilder("\"");
    for (char unit : text.toCharArray()) result.append(String.format("\\u%04x", (int) unit));
    return result + "\"";
  }

  public static void main(String[] arguments) throws IOException {
    BufferedReader paths = new BufferedReader(new InputStreamReader(System.in));
    for (String path; (path = paths.readLine()) != null;) {
      Properties properties = new Properties();
      try (Reader file = new FileReader(path, StandardCharsets.UTF_8)) {
        properties.load(file);
      } catch (IllegalArgumentException error) {
        System.out.println("null");
        continue;
      }
      StringJoiner pairs = new StringJoiner(",", "{", "}");
      properties.forEach((key, value) -> pairs.add(json((String) key) + ":" + json((String) value)));
      System.out.println(pairs);
    }
  }
}
