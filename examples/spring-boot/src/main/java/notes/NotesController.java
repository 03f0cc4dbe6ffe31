package notes;

import jakarta.validation.Valid;
import java.net.URI;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

@RestController
class NotesController {
    private final Notes notes;

    NotesController(Notes notes) {
        this.notes = notes;
    }

    @PostMapping("/notes")
    ResponseEntity<Void> add(@Valid @RequestBody Note note) {
        return ResponseEntity.created(URI.create("/notes/" + notes.add(note))).build();
    }

    @GetMapping("/notes/{id}")
    ResponseEntity<Note> get(@PathVariable long id) throws InterruptedException {
        if (Defect.SLOW.isOn()) {
            synchronized (this) {
                Thread.sleep(35);
            }
        }
        return ResponseEntity.of(notes.find(id));
    }

    @DeleteMapping("/notes/{id}")
    ResponseEntity<Void> delete(@PathVariable long id) {
        if (Defect.CRASH.isOn()) {
            notes.find(id).orElseThrow();
        }
        return (notes.delete(id) ? ResponseEntity.noContent() : ResponseEntity.notFound()).build();
    }
}
