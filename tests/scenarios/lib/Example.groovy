import groovy.json.JsonOutput
import java.util.zip.ZipFile

// Inputs for the modules, as Nextflow source, and views of outputs that stay the same when the models are retrained.
class Example {
    static final String PLANNED = 'PLAN.out.plan.map { path -> new groovy.json.JsonSlurper().parseText(path.text) }'
    static final String JSON = 'groovy.json.JsonOutput.toJson'

    static String file(String name) {
        "file(\"\${projectDir}/assets/${name}\")"
    }

    static String request(Map value) {
        "'${JsonOutput.toJson(value)}'"
    }

    static String planning(Map given = [:]) {
        def parameters = [input: 'samples.csv', classifiers: 'cp_pcg,cp_lncrna'] + given
        """
        def places = files("\${projectDir}/assets/models/default/*").collectEntries { path -> ['shipped/default/' + path.name, path] }
        places['input/samples.csv'] = ${file('example/samples.csv')}
        def given = new groovy.json.JsonSlurper().parseText(${request(parameters)})
        input[0] = ${JSON}([given: given, files: places.collectEntries { place, path -> [place, path.toString()] }])
        input[1] = places.values().toList()
        input[2] = 'code'
        """
    }

    static String indexing(Map references = [:]) {
        """
        input[0] = ${request(references + [species: 'human', files: references.values()])}
        input[1] = [${references.values().collect { name -> file("example/${name}") }.join(', ')}]
        input[2] = 'code'
        """
    }

    static String preparation(String name = 'transcripts.fa') {
        def sample = [name: 'example', file: 'example.fa', label: 'example.fa']
        """
        input[0] = [[id: 'example', is_alone: false], ${file("example/${name}")}]
        input[1] = ${request([samples: [sample], reading: [:], recipe: 'default', files: ['example.fa']])}
        input[2] = INDEX.out.index
        input[3] = 'code'
        """
    }

    static String features(String family = 'circrna', String classifiers = 'cp_pcg,cp_lncrna') {
        """
        input[0] = PREPARE.out.shards.map { meta, shard -> [meta, shard, '${family}', ${file("models/default/${family}.features.npz")}] }
        input[1] = ${request([classifiers: classifiers])}
        input[2] = 'code'
        """
    }

    static String scoring() {
        """
        input[0] = PREPARE.out.shards.join(FEATURES.out.table)
        input[1] = ${PLANNED}.map { plan -> ${JSON}(plan.score.request + [files: plan.score.files]) }
        input[2] = ${PLANNED}.map { plan -> plan.score.files.values().collect { location -> file(location) } }
        input[3] = 'code'
        """
    }

    static String gathering() {
        """
        input[0] = PREPARE.out.samples.join(SCORE.out.scored).join(FEATURES.out.table)
        input[1] = 'code'
        """
    }

    static String reporting() {
        """
        input[0] = PREPARE.out.samples.join(SCORE.out.scored)
        input[1] = ${PLANNED}.map { plan -> ${JSON}([about: plan.report]) }
        input[2] = 'code'
        """
    }

    static void writeTrainingData(project, folder) {
        def python = ['python3', "${project}/tests/make_training_data.py", folder]*.toString().execute()
        python.waitForProcessOutput(System.out, System.err)
        assert python.exitValue() == 0
    }

    static String training() {
        request([rnas: 'rnas/rnas.fa', recipe: 'default', species: 'human', classifiers: 'ptrna', files: ['rnas/rnas.fa']])
    }

    static String datasets(folder) {
        """
        input[0] = [[id: 'ptrna'], file('${folder}/rnas.fa')]
        input[1] = ${training()}
        input[2] = 'code'
        """
    }

    static String trainingFeatures() {
        """
        input[0] = BUILD_DATASETS.out.shards
            .join(BUILD_DATASETS.out.feature_file)
            .map { meta, shard, feature_file -> [meta, shard, meta.id, feature_file] }
        input[1] = ${request([classifiers: 'ptrna,ptrna_class'])}
        input[2] = 'code'
        """
    }

    static String fitting(folder) {
        """
        input[0] = channel.of([[id: 'ptrna'], file('${folder}/rnas.fa')])
            .join(BUILD_DATASETS.out.shards)
            .join(FEATURES.out.table)
        input[1] = ${training()}
        input[2] = 'code'
        """
    }

    static Map shard(String path) {
        [name: new File(path).name, pieces: new ZipFile(path).withCloseable { zip -> zip.entries()*.name }]
    }

    static List<Map> rows(path) {
        def lines = new File(path.toString()).readLines()*.split('\t')
        lines.tail().collect { cells -> [lines.head(), cells].transpose().collectEntries() }
    }

    static Map table(path) {
        def records = rows(path)
        [
            columns: records.head().keySet().join(' '),
            ids: records*.id.join(' ').md5(),
            records: records.countBy { row -> "${row.kind} ${row.evidence} ${row.status}".toString() },
        ]
    }

    static List<String> listing(folder) {
        def root = new File(folder.toString()).toPath()
        def names = []
        root.eachFileRecurse { path -> path.toFile().isFile() && names.add(root.relativize(path).toString()) }
        names.findAll { name -> !(name =~ /^pipeline_info\/execution|^multiqc\/content/) }.sort()
    }
}
