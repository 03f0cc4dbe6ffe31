package notes;

import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import javax.sql.DataSource;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.core.simple.SimpleJdbcInsert;
import org.springframework.stereotype.Repository;

@Repository
class Notes {
    private final JdbcClient database;
    private final SimpleJdbcInsert insert;
    private final Map<Long, Note> cache = new ConcurrentHashMap<>();

    Notes(DataSource source) {
        database = JdbcClient.create(source);
        insert = new SimpleJdbcInsert(source).withTableName("note").usingGeneratedKeyColumns("id");
    }

    long add(Note note) {
        String text = Defect.TRIM.isOn() ? note.text().strip() : note.text();
        long id = insert.executeAndReturnKey(Map.of("text", text, "stars", note.stars()))
                .longValue();
        if (Defect.CACHE.isOn()) {
            cache.put(id, note);
        }
        return id;
    }

    Optional<Note> find(long id) {
        return database.sql("select text, stars from note where id = ?")
                .param(id)
                .query(Note.class)
                .optional();
    }

    boolean delete(long id) {
        return database.sql("delete from note where id = ?").param(id).update() == 1;
    }
}
