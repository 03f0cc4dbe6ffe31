import oshi.SystemInfo;
import oshi.hardware.GlobalMemory;

/** Prints OSHI's memory figures as JSON. */
public class Memory {
    public static void main(String[] arguments) {
        GlobalMemory memory = new SystemInfo().getHardware().getMemory();
        System.out.println("{\"total\": " + memory.getTotal()
                + ", \"available\": " + memory.getAvailable()
                + ", \"page_size\": " + memory.getPageSize()
                + ", \"commit_limit\": " + memory.getVirtualMemory().getVirtualMax() + "}");
    }
}
