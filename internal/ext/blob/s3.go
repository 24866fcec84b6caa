package blob

import (
	"cmp"
	"context"
	"crypto/md5"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"net/url"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/minio/minio-go/v7"
	"github.com/minio/minio-go/v7/pkg/credentials"
	"github.com/minio/minio-go/v7/pkg/s3utils"
)

// s3 is a bucket in Amazon S3 or on a server that speaks its protocol.
type s3 struct {
	place
	client *minio.Core
}

func openS3(u *url.URL) (Store, error) {
	place, options, err := parsePlace(u, "endpoint", "region", "path_style", "credentials")
	if err != nil {
		return nil, err
	}
	if err := s3utils.CheckValidBucketName(place.bucket); err != nil {
		return nil, err
	}
	endpoint, err := parseEndpoint(cmp.Or(options.Get("endpoint"), os.Getenv("AWS_ENDPOINT_URL_S3"), os.Getenv("AWS_ENDPOINT_URL"), "https://s3.amazonaws.com"))
	if err != nil {
		return nil, err
	}
	if strings.Trim(endpoint.Path, "/") != "" {
		return nil, errors.New("an S3 endpoint has no path; the bucket follows s3://")
	}
	lookup, err := bucketLookup(options.Get("path_style"))
	if err != nil {
		return nil, err
	}
	keys, err := s3Credentials(options.Get("credentials"))
	if err != nil {
		return nil, err
	}
	client, err := minio.NewCore(endpoint.Host, &minio.Options{
		Creds:        keys,
		Secure:       endpoint.Scheme == "https",
		Region:       cmp.Or(options.Get("region"), os.Getenv("AWS_REGION"), os.Getenv("AWS_DEFAULT_REGION")),
		BucketLookup: lookup,
		Transport:    newTransport(),
		MaxRetries:   attempts,
	})
	if err != nil {
		return nil, err
	}
	return categories{s3{place, client}}, nil
}

func bucketLookup(pathStyle string) (minio.BucketLookupType, error) {
	if pathStyle == "" {
		return minio.BucketLookupAuto, nil
	}
	inPath, err := strconv.ParseBool(pathStyle)
	if err != nil {
		return 0, errors.New("the option path_style is true or false")
	}
	if inPath {
		return minio.BucketLookupPath, nil
	}
	return minio.BucketLookupDNS, nil
}

// s3Credentials asks a metadata service only when told to: elsewhere, forgotten keys would look like a network that hangs.
func s3Credentials(source string) (*credentials.Credentials, error) {
	switch source {
	case "":
	case "machine":
		return credentials.NewIAM(""), nil
	default:
		return nil, errors.New("the option credentials takes only the value machine; keys come from the environment")
	}
	id, secret := os.Getenv("AWS_ACCESS_KEY_ID"), os.Getenv("AWS_SECRET_ACCESS_KEY")
	if (id == "") != (secret == "") {
		return nil, errors.New("only one of AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY is set; set both")
	}
	if id != "" {
		return credentials.NewStaticV4(id, secret, os.Getenv("AWS_SESSION_TOKEN")), nil
	}
	file := credentials.NewFileAWSCredentials("", "")
	// The parser's own error would quote the file.
	if keys, err := file.GetWithContext(nil); err != nil || keys.AccessKeyID == "" {
		return nil, errors.New("no credentials for S3; set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, " +
			"name a profile of ~/.aws/credentials in AWS_PROFILE, or add credentials=machine to the URL for this machine's role")
	}
	return file, nil
}

func (s s3) String() string { return fmt.Sprintf("%s at %s", s.place, s.client.EndpointURL().Host) }

func (s s3) read(ctx context.Context, key string) (io.ReadCloser, error) {
	body, _, _, err := s.client.GetObject(ctx, s.bucket, s.name(key), minio.GetObjectOptions{})
	return body, s3Fault(err)
}

// write sends a single request, since the parts of an interrupted multipart upload would stay and be billed.
func (s s3) write(ctx context.Context, key string, content io.ReadSeeker, size int64) error {
	// With the MD5 the server checks the upload, and buckets with object lock demand it.
	// Left to compute it, the client would hold the whole content in memory.
	sum := md5.New()
	if _, err := io.Copy(sum, content); err != nil {
		return err
	}
	if _, err := content.Seek(0, io.SeekStart); err != nil {
		return err
	}
	_, err := s.client.PutObject(ctx, s.bucket, s.name(key), content, size, base64.StdEncoding.EncodeToString(sum.Sum(nil)), "", minio.PutObjectOptions{})
	return s3Fault(err)
}

func (s s3) remove(ctx context.Context, key string) error {
	return s3Fault(s.client.RemoveObject(ctx, s.bucket, s.name(key), minio.RemoveObjectOptions{}))
}

func (s s3) list(ctx context.Context, folder string, visit func(string, int64, time.Time)) error {
	for o := range s.client.ListObjectsIter(ctx, s.bucket, minio.ListObjectsOptions{Prefix: s.name(folder) + "/", Recursive: true}) {
		if o.Err != nil {
			return s3Fault(o.Err)
		}
		visit(s.key(o.Key), o.Size, o.LastModified)
	}
	return ctx.Err()
}

func s3Fault(err error) error {
	if err == nil {
		return nil
	}
	if answer, ok := errors.AsType[minio.ErrorResponse](err); ok {
		// The client makes NoSuchKey of any 404, also of one from a proxy that has lost its server.
		if answer.XMLName.Local == "" {
			answer.Code = ""
		}
		return answerFault(answer.StatusCode, answer.Code)
	}
	return networkFault(err)
}
